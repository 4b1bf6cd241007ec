// The strip over a race's table. Once the player's own game is over, it leads on to the standings.

import { live, watch } from "./live.js";

const MILLISECONDS_ON_THE_RESULT = 2500;

live.addEventListener("race:stage", ({ detail: { before } }) => {
  if (before !== "playing") return;
  const timer = setTimeout(() => location.assign(live.dataset.page), MILLISECONDS_ON_THE_RESULT);
  addEventListener("pagehide", () => clearTimeout(timer));
});

watch(() => live.dataset.stage?.startsWith("over"));

// The strip over a race's table. Once the player's own game is over, it leads on to the race's page.

import { live, noteAtTable, watch } from "./live.js";

const MILLISECONDS_ON_THE_RESULT = 2500;

let timer = null;

live.addEventListener("race:stage", () => {
  timer ??= setTimeout(() => location.assign(live.dataset.page), MILLISECONDS_ON_THE_RESULT);
});
addEventListener("pagehide", () => clearTimeout(timer));
// Back may restore this page from the cache with its game over. Reloading shows the banner in place of the strip.
addEventListener("pageshow", ({ persisted }) => persisted && timer && location.reload());

noteAtTable();
watch();

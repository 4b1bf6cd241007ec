// The banner of a player's race, on every other page. When the race starts, it leads there.

import { hasBeenAtTable, live, watch } from "./live.js";

const MILLISECONDS_A_TURN = 2000;

function follow() {
  const { stage, page } = live.dataset;
  if (/^(countdown|playing)/.test(stage) && !hasBeenAtTable()) location.assign(page);
}

live.addEventListener("race:stage", follow);
live.addEventListener("race:gone", () => live.remove());
follow();
watch(MILLISECONDS_A_TURN);

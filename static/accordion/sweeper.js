// The sweeper rank: the player's own note about a game, which the server keeps.

import { words } from "../site/words.js";
import { family } from "../table/family.js";
import { felt, form } from "../table/pieces.js";

const picker = document.getElementById("sweepers");
const row = () => felt().querySelector(".row");
const spelt = (rank) => (rank === "T" ? "10" : rank);

family.warning = (target) => {
  // Ask only if the player marked the rank, and not for a move that a lesson or a hint shows.
  const isGuarded = row().dataset.marked && target.matches(".guarded:not(.to)");
  return isGuarded ? { question: words("covers-striped"), yes: words("cover-it") } : null;
};

function paint() {
  if (!row()) return; // Paused.
  const rank = row().dataset.marked;
  for (const card of row().querySelectorAll(".card")) card.ariaDescription = card.matches(".striped") ? words("striped") : null;
  const button = document.getElementById("sweeper-button");
  if (button) button.textContent = rank ? words("marked", { rank: spelt(rank) }) : words("mark-a-rank");
  for (const option of picker.querySelectorAll(".ranks button")) option.ariaPressed = option.value === rank;
  const suggestion = document.getElementById("suggestion");
  suggestion.value = row().dataset.suggested;
  suggestion.textContent = words("mark-nearest", { rank: spelt(suggestion.value) });
}

if (picker) {
  picker.addEventListener("click", ({ target }) => target.closest("button[value]") && picker.hidePopover());
  form.addEventListener("table:changed", paint);
  paint();
}

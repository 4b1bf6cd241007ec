// The sweeper rank: the player's own note about a game, which the server keeps.

import { family } from "../table/family.js";
import { felt, form } from "../table/pieces.js";


const picker = document.getElementById("sweepers");
const row = () => felt().querySelector(".row");
const spelt = (rank) => (rank === "T" ? "10" : rank);

family.warning = (target) => {
  // A lesson or a hint speaks for itself.
  const isGuarded = row().dataset.marked && target.matches(".guarded:not(.to)");
  return isGuarded ? { question: "This move covers one of the striped cards.", yes: "Cover it" } : null;
};

function paint() {
  if (!row()) return; // Paused.
  const rank = row().dataset.marked;
  for (const card of row().querySelectorAll(".card")) card.ariaDescription = card.matches(".striped") ? "striped" : null;
  const button = document.getElementById("sweeper-button");
  if (button) button.textContent = rank ? `Marked: ${spelt(rank)}` : "Mark a rank";
  for (const option of picker.querySelectorAll(".ranks button")) option.ariaPressed = option.value === rank;
  const suggestion = document.getElementById("suggestion");
  suggestion.value = row().dataset.suggested;
  suggestion.textContent = `Mark ${spelt(suggestion.value)} (nearest the end)`;
}

if (picker) {
  picker.addEventListener("click", ({ target }) => target.closest("button[value]") && picker.hidePopover());
  form.addEventListener("table:changed", paint);
  paint();
}

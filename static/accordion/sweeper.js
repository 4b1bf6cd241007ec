// The sweeper rank: the player's own note about a game, which the server keeps.

import { family } from "../table/family.js";
import { felt, form } from "../table/pieces.js";

const picker = document.getElementById("sweepers");
const row = () => felt().querySelector(".row");
const spelt = (rank) => (rank === "T" ? "10" : rank);

family.warning = (target) => {
  // A lesson or a hint speaks for itself, and in the ending sweepers must cover each other.
  const isAdvised = row().dataset.sweeper || target.matches(".to");
  const isEnding = row().querySelectorAll(".card").length <= Number(row().dataset.ending);
  const isGuarded = row().dataset.marked && target.matches(".striped") && !isAdvised && !isEnding;
  return isGuarded ? { question: "This move covers one of your sweepers.", yes: "Cover it" } : null;
};

function paint() {
  if (!row()) return; // Paused.
  const rank = row().dataset.marked || row().dataset.sweeper;
  // A player who has marked none sees the coach's while a hint speaks of them.
  const shown = rank || document.getElementById("note").dataset.strategy;
  for (const card of row().querySelectorAll(".card")) {
    const isSweeper = card.classList.toggle("striped", card.matches(`.r${shown}`));
    card.ariaDescription = isSweeper ? "sweeper" : null;
  }
  const button = document.getElementById("sweeper-button");
  if (button) button.textContent = rank ? `Sweeper: ${spelt(rank)}` : "Sweeper";
  for (const option of picker.querySelectorAll(".ranks button")) option.ariaPressed = option.value === rank;
  const suggestion = document.getElementById("suggestion");
  suggestion.value = row().dataset.suggested;
  suggestion.textContent = `Use our suggestion: ${spelt(suggestion.value)}`;
}

if (picker) {
  picker.addEventListener("click", ({ target }) => target.closest("button[value]") && picker.hidePopover());
  form.addEventListener("table:changed", paint);
  paint();
}

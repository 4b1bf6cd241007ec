// The sweeper rank: the player's own note about a game, which the server keeps.

import { family } from "../table/family.js";
import { felt, form } from "../table/pieces.js";

const MARKS = { striped: "sweeper", stranded: "stranded", risky: "could cover a sweeper" };

const picker = document.getElementById("sweepers");
const row = () => felt().querySelector(".row");
const spelt = (rank) => (rank === "T" ? "10" : rank);

family.warning = (target) => {
  // A lesson or a hint speaks for itself.
  const isAdvised = row().dataset.sweeper || target.matches(".to");
  const isGuarded = row().dataset.marked && target.matches(".guarded") && !isAdvised;
  return isGuarded ? { question: "This move covers one of your sweepers.", yes: "Cover it" } : null;
};

function paint() {
  if (!row()) return; // Paused.
  const rank = row().dataset.marked || row().dataset.sweeper;
  for (const card of row().querySelectorAll(".card")) {
    const said = Object.keys(MARKS).filter((mark) => card.classList.contains(mark));
    card.ariaDescription = said.map((mark) => MARKS[mark]).join(", ") || null;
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

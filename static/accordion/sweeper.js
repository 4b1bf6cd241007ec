// The sweeper rank: the player's own note about a deal, kept in this browser and told to the coach.

import { recall, remember } from "../site/memory.js";
import { family } from "../table/family.js";
import { felt, form, page } from "../table/pieces.js";

const DEALS_REMEMBERED = 30;

const picker = document.getElementById("sweepers");
const field = Object.assign(document.createElement("input"), { type: "hidden", name: "strategy" });
const row = () => felt().querySelector(".row");
const choice = (rank) => picker.querySelector(`.ranks [value="${rank}"]`);
let rank = recall("sweepers")[page] ?? row()?.dataset.sweeper ?? "";

family.warning = (target) => {
  // A lesson or a hint speaks for itself, and in the ending sweepers must cover each other.
  const isAdvised = row().dataset.sweeper || target.matches(".to");
  const isEnding = row().querySelectorAll(".card").length <= Number(row().dataset.ending);
  const isGuarded = rank && target.matches(".striped") && !isAdvised && !isEnding;
  return isGuarded ? { question: "This move covers one of your sweepers.", yes: "Cover it" } : null;
};

function paint() {
  field.value = rank;
  if (!row()) return; // Paused.
  // A player who has marked none sees the coach's while a hint speaks of them.
  const shown = rank || document.getElementById("note").dataset.strategy;
  for (const card of row().querySelectorAll(".card")) {
    const isSweeper = card.classList.toggle("striped", card.matches(`.r${shown}`));
    card.ariaDescription = isSweeper ? "sweeper" : null;
  }
  const button = document.getElementById("sweeper-button");
  if (button) button.textContent = rank ? `Sweeper: ${choice(rank).textContent}` : "Sweeper";
  for (const option of picker.querySelectorAll(".ranks button")) option.ariaPressed = option.value === rank;
  const suggestion = document.getElementById("suggestion");
  suggestion.value = row().dataset.suggested;
  suggestion.textContent = `Use our suggestion: ${choice(suggestion.value).textContent}`;
}

function choose({ target }) {
  if (!target.matches("button[value]")) return;
  rank = target.value;
  const others = Object.entries(recall("sweepers")).slice(1 - DEALS_REMEMBERED);
  remember("sweepers", { ...Object.fromEntries(others), [page]: rank });
  picker.hidePopover();
  paint();
}

if (picker) {
  form.append(field);
  picker.addEventListener("click", choose);
  form.addEventListener("table:changed", paint);
  paint();
}

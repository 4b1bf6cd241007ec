// Play by keyboard. The table is one tab stop, and the arrows move within it.

import { centreOf } from "../motion.js";
import { family } from "./family.js";
import { form, stops } from "./pieces.js";
import { move, select, tap } from "./selection.js";

let cursor = { id: null, index: 0 };
let focusedId = null; // What had the focus when the table began to change.

function cursorStop() {
  const all = stops();
  return all.find((stop) => stop.id === cursor.id) ?? all[Math.min(cursor.index, all.length - 1)];
}

function markTabStop() {
  const current = cursorStop();
  for (const stop of stops()) {
    const tabIndex = stop === current ? 0 : -1;
    if (stop.tabIndex !== tabIndex) stop.tabIndex = tabIndex;
  }
}

function nearestInLine(from, direction) {
  const here = centreOf(from);
  const offsets = stops().map((stop) => {
    const there = centreOf(stop);
    return { stop, across: Math.abs(there.x - here.x), along: (there.y - here.y) * direction };
  });
  const ahead = offsets.filter(({ along }) => along > here.height / 2);
  return ahead.sort((a, b) => a.along + a.across - b.along - b.across)[0]?.stop;
}

function neighbour(key) {
  const all = stops();
  const index = all.indexOf(document.activeElement);
  if (index < 0) return cursorStop();
  if (key === "ArrowUp" || key === "ArrowDown") return nearestInLine(all[index], key === "ArrowUp" ? -1 : 1);
  return { ArrowLeft: all[index - 1], ArrowRight: all[index + 1], Home: all[0], End: all.at(-1) }[key];
}

function shortcutOf({ key, ctrlKey, metaKey, shiftKey }) {
  const letter = key.toLowerCase();
  if (!ctrlKey && !metaKey) return letter;
  return { z: shiftKey ? "r" : "u", y: "r" }[letter];
}

document.addEventListener("keydown", (event) => {
  const isElsewhere = event.target.matches("input, select") || document.querySelector("dialog[open], :popover-open");
  if (isElsewhere || event.altKey) return;
  const key = shortcutOf(event);
  const control = [...document.querySelectorAll("[data-key]")].find(({ dataset }) => dataset.key === key);
  if (control) {
    if (!event.repeat || key !== "d") control.click();
  } else if (/^(arrow.*|home|end)$/.test(key) && stops().length) neighbour(event.key)?.focus();
  else if (/^[1-9]$/.test(key) && !event.repeat && stops().length) family.pressDigit(Number(key), { move, tap });
  else if (key === "escape") select(null);
  else return;
  event.preventDefault();
});

form.addEventListener("focusin", ({ target }) => {
  const index = stops().indexOf(target);
  if (index < 0) return;
  cursor = { id: target.id, index };
  markTabStop();
});

// The pile that moves takes the place of the one it covers, so the focus stays with the place.
form.addEventListener("table:changing", () => {
  focusedId = form.contains(document.activeElement) ? document.activeElement.id : null;
});

form.addEventListener("table:changed", () => {
  markTabStop();
  if (focusedId === null || form.contains(document.activeElement)) return;
  const same = document.getElementById(focusedId);
  const next = same?.matches("button, a, input") ? same : (cursorStop() ?? document.getElementById("result-title"));
  next?.focus({ preventScroll: true });
});

markTabStop();

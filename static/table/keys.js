// Play by keyboard. The table is one tab stop, and the arrows move within it.

import { centreOf } from "../play/motion.js";
import { family } from "./family.js";
import { queue } from "./moves.js";
import { form, stops } from "./pieces.js";
import { backOut } from "./pointer.js";
import { letGo, make } from "./requests.js";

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

/** Where a layout has no Latin letter or digit on a key, its place on the keyboard counts. */
function latinKey({ key, code, shiftKey }) {
  if (/^([a-z0-9?]|..+)$/i.test(key)) return key.toLowerCase();
  const [, letter, digit] = /^(?:Key(.)|Digit(.))$/.exec(code) ?? [];
  if (letter && /\p{L}/u.test(key)) return letter.toLowerCase();
  return digit && !shiftKey ? digit : key;
}

function shortcutOf(event) {
  const key = latinKey(event);
  if (!event.ctrlKey && !event.metaKey) return key;
  return { z: event.shiftKey ? "r" : "u", y: "r" }[key];
}

/** Only Undo and Redo may be held down, and they go no faster than the table. */
function press(control, { repeat }) {
  if (!repeat || (control.matches('[data-repeats]:not([aria-disabled="true"])') && !queue.isBehind)) control.click();
}

function pressDigit(digit) {
  const gesture = family.pressDigit(digit);
  if (gesture) make({ ...gesture, isKey: true });
}

function escape() {
  backOut();
  letGo();
}

document.addEventListener("keydown", (event) => {
  const isElsewhere = event.target.matches("input, select, textarea") || document.querySelector("dialog[open], :popover-open");
  if (isElsewhere || event.altKey) return;
  const key = shortcutOf(event);
  const control = [...document.querySelectorAll("[data-key]")].find(({ dataset }) => dataset.key === key);
  if (control) press(control, event);
  else if (/^(arrow.*|home|end)$/.test(key) && stops().length) neighbour(event.key)?.focus();
  else if (/^[1-9]$/.test(key) && !event.repeat && stops().length) pressDigit(Number(key));
  else if (key === "escape") escape();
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

form.addEventListener("table:shown", () => {
  markTabStop();
  if (focusedId === null || form.contains(document.activeElement)) return;
  const same = document.getElementById(focusedId);
  const next = same?.matches("button, a, input") ? same : (cursorStop() ?? document.querySelector("#result-title, #resume"));
  next?.focus({ preventScroll: true });
});

markTabStop();

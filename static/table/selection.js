// What taps, drops and digits mean: pick a card, then where it goes.
//
// Each is first put as a gesture, plain data that names pieces by selector, so that it can wait in the queue.

import { isOn } from "../options/options.js";
import { family } from "./family.js";
import { dismissRefusal } from "./notes.js";
import { canMove, felt, find, form, named, nameOf, say, selectorOf, spoken, targetsOf } from "./pieces.js";
import { enqueue, isBehind, waitingGestures } from "./requests.js";

let selected = null;
let lastPlay = null; // What the last tap played, if anything.

export const selectedCard = () => selected && named(selected);

/** The table on screen does not say what a covered card can do, though it may be free by now. */
const isKnown = (piece) => piece?.matches("button, [data-gap]") && !piece.matches(".leaving");

/** `isQuick` if it came hard on the last tap, and on the same spot. */
export function tap(selector, isQuick = false) {
  const piece = find(selector);
  const wantsOnlyMove = !piece?.dataset.move && (piece === selectedCard() || (isOn("one-tap") && !selected));
  const label = piece?.matches(".leaving") ? "a tap" : `a tap on ${spoken(piece)}`;
  make({ kind: "tap", pieces: [selector], isQuick }, label, !isKnown(piece) || wantsOnlyMove);
}

/** With no target, the card was dropped on the bare felt. */
export function move(card, target) {
  const pieces = [card, target].filter(Boolean);
  make({ kind: "drop", pieces: pieces.map(selectorOf) }, pieces.map(spoken).join(" to "), !pieces.every(isKnown));
}

export function pressDigit(digit) {
  make({ kind: "digit", pieces: [], digit, focus: document.activeElement.id }, `the key ${digit}`);
}

export function letGo() {
  make({ kind: "let go", pieces: [] }, "");
}

export function select(card) {
  selected = card ? nameOf(card) : null;
  paint();
}

function make(gesture, label, needsFreshTable = false) {
  dismissRefusal();
  const isFirst = !waitingGestures().length;
  if (isFirst && !(needsFreshTable && isBehind())) return read(gesture);
  // The picked card goes with the first that waits, so that a reload does not lose it.
  enqueue({ label, gesture: isFirst ? { ...gesture, picked: selected } : gesture });
  return paint();
}

/** Acts on a gesture. False if what it names is not there. */
export function read({ kind, pieces, picked, isQuick, digit, focus }) {
  const [piece, target] = pieces.map(find);
  if (pieces.some((selector) => !find(selector))) return false;
  if (picked !== undefined) selected = picked && named(picked)?.matches("button") ? picked : null;
  if (kind === "tap") readTap(piece, isQuick);
  else if (kind === "drop") readDrop(piece, target);
  else if (kind === "let go") select(null);
  else {
    document.getElementById(focus)?.focus();
    family.pressDigit(digit, { move, tap });
  }
  return true;
}

/** The second half of a double tap lands on whatever has come under the finger, and may only pick it. */
function isEcho(piece) {
  if (!lastPlay || lastPlay.move === piece.dataset.move) return false; // Each tap on the stock deals.
  return !(lastPlay.tookTwoTaps && piece.matches(".card[data-move]"));
}

function readTap(piece, isQuick) {
  const mayMove = !(isQuick && isEcho(piece));
  const card = selectedCard()?.matches("[data-move]") ? null : selectedCard();
  // A hint has picked its card already.
  const source = card ?? (piece.matches(".to") && !isBehind() ? felt().querySelector(".card.from") : null);
  const [only, another] = isBehind() ? [] : targetsOf(piece);
  let played = null;
  if (!mayMove) select(piece.dataset.card && piece);
  else if (piece.dataset.move) played = play(piece.dataset.move, spoken(piece));
  else if (source && source !== piece) played = playOnto(source, piece, { mayPickInstead: true });
  else if (only && !another && (source || isOn("one-tap"))) played = playOnto(piece, named(only));
  else if (source) select(null);
  else pick(piece);
  lastPlay = played && { move: played, tookTwoTaps: Boolean(card) && card !== piece };
}

function pick(piece) {
  select(piece.dataset.card && piece);
  if (!piece.matches(".card") || isBehind()) return;
  if (!selected) say("That card is covered.");
  else if (!canMove(piece)) say("That card has no move just now.");
}

function readDrop(card, target) {
  lastPlay = null;
  if (card.dataset.move && !target?.dataset.gap) play(card.dataset.move, spoken(card));
  else if (target) playOnto(card, target);
  else {
    select(null);
    say("To move a card, drop it on another.");
  }
}

/** Gives the move, unless it is not listed. Then the server is asked why not. */
function playOnto(card, target, { mayPickInstead = false } = {}) {
  const wanted = `${nameOf(card)}-${nameOf(target)}`;
  if (isBehind() || targetsOf(card).includes(nameOf(target))) {
    return play(wanted, `${spoken(card)} to ${spoken(target)}`, family.warning(target));
  }
  // The player may simply have changed their mind.
  select(mayPickInstead && canMove(target) && target);
  enqueue({ address: form.action, fields: { move: wanted } });
  return null;
}

function play(wanted, label, warning = null) {
  enqueue({ label, address: form.action, fields: { move: wanted }, move: wanted, changesTable: true, warning });
  select(null);
  return wanted;
}

/** The pieces whose taps are waiting. One on a pile whose top card is leaving is meant for the next. */
function awaited() {
  const pieces = waitingGestures().flatMap((gesture) => gesture.pieces.map(find));
  return pieces.map((piece) => {
    if (!piece?.matches(".leaving")) return piece;
    return [...piece.parentElement.querySelectorAll(".card:not(.leaving)")].at(-1);
  });
}

function paint() {
  const card = selectedCard();
  const lit = [card, ...awaited()];
  const targets = isBehind() ? [] : targetsOf(card);
  for (const piece of felt().querySelectorAll(".card[id], [data-gap]")) {
    piece.classList.toggle("selected", lit.includes(piece));
    piece.classList.toggle("target", targets.includes(nameOf(piece)));
    if (piece.matches("button.card")) piece.ariaPressed = piece === card ? "true" : null;
  }
  for (const piece of lit) if (piece?.matches(".stock")) piece.classList.add("pending");
}

for (const name of ["table:changed", "table:waiting"]) {
  form.addEventListener(name, () => {
    if (!isBehind() && !selectedCard()?.matches("button")) selected = null;
    paint();
  });
}

// Shows what the table is waiting for: the picked card and its targets, and the moves on their way.

import { glide, snapshot } from "../play/motion.js";
import { family } from "./family.js";
import { STOCK } from "./hand.js";
import { queue } from "./moves.js";
import { announce, felt, named, targetsOf } from "./pieces.js";

let frame = null;
let placed = ""; // The moves that the cards were last placed for.

export const foresight = () => queue.foresee(family.likelyTargets);
export const selectedCard = () => named(foresight().held);

/** Puts a class on just these pieces. */
function mark(name, pieces) {
  for (const piece of felt().querySelectorAll(`.${name}`)) if (!pieces.includes(piece)) piece.classList.remove(name);
  for (const piece of pieces) piece?.classList.toggle(name, true);
}

/** `seen` is how the table looked before its cards were shifted by anything else. */
export function draw(seen = null) {
  cancelAnimationFrame(frame);
  frame = null;
  const { moves, held, heard } = foresight();
  const closesRow = queue.entries.some((entry) => entry.isLate);
  const wanted = moves.length ? `${moves} ${closesRow}` : "";
  const before = seen ?? (wanted === placed ? null : snapshot(felt()));
  const holds = new Map(before && moves.length ? family.holds(moves, closesRow) : []);
  placed = wanted;

  const card = named(held);
  mark("selected", heard.map(named).filter((piece) => piece?.matches(".card")));
  mark("target", queue.isBehind ? [] : targetsOf(card).map(named));
  for (const other of felt().querySelectorAll('.card[aria-pressed="true"]')) if (other !== card) other.ariaPressed = null;
  if (card?.matches("button")) card.ariaPressed = "true";
  if (before) {
    const cardsWith = (isSo) => [...holds].filter(([, hold]) => isSo(hold)).map(([piece]) => piece);
    mark("pending", cardsWith((hold) => hold.depth > 0));
    mark("leaving", cardsWith((hold) => hold.leaves));
  }
  named(STOCK)?.classList.toggle("pending", [...moves, ...heard].includes(STOCK));
  announce("marked");
  if (before) glide(felt(), before, holds);
}

/** Draws at the next frame, so that drawing does not delay the request. */
export function drawSoon() {
  frame ??= requestAnimationFrame(() => draw());
}

/** Brings the marks up to date, for a caller that is about to read them. */
export function drawIfDue() {
  if (queue.isBehind) draw();
}

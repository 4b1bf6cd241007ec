// Taps and drags, by mouse or finger. A tap counts when it lifts, since browsers make no click of a tap
// that overlaps another, or whose card is replaced under it.

import { centreOf, land, snapshot } from "../play/motion.js";
import { isDoubleTap, swallowClick } from "../site/taps.js";
import { endsOf } from "./family.js";
import { felt, find, form, isPlaying, named, pieceAt, selectorOf, targetsOf, topOf } from "./pieces.js";
import { isBehind, pendingMoves, showPending, waitingGestures } from "./requests.js";
import { letGo, move, select, tap } from "./selection.js";

const SLACK = 8; // Pixels that a tap may wander.
const SAME_SPOT = 16; // Less than the strip that shows of a covered card.

const grips = new Map(); // What each finger holds.
let lastTap = null;

const isLive = () => isPlaying() || isBehind();
const isGliding = (piece) => piece?.getAnimations().some((flight) => flight.playState === "running");
const isWithin = ({ clientX, clientY }, box) => clientX >= box.left && clientX <= box.right && clientY >= box.top && clientY <= box.bottom;

/** From the top down, less those that pending moves have taken away or covered. */
function piecesUnder({ clientX, clientY }) {
  const covered = pendingMoves().map((pending) => endsOf(pending)[1]);
  const pieces = document.elementsFromPoint(clientX, clientY).map(pieceAt);
  return pieces.filter((piece) => piece && !piece.matches(".leaving") && !covered.includes(piece));
}

/** The selector of what a press is meant for. A card that only flies past is not. */
function aimOf(event) {
  const under = piecesUnder(event);
  const piece = isGliding(under[0]) ? (under.find((other) => other.matches("button") && !isGliding(other)) ?? under[0]) : under[0];
  if (piece) return selectorOf(piece);
  const pile = isBehind() && event.target.closest("[data-pile]");
  return pile ? topOf(pile.dataset.pile) : aimOfClick(event.target);
}

/** Keys and screen readers press an element. If a pending move has taken it, they mean what is there next. */
function aimOfClick(element) {
  let piece = pieceAt(element);
  if (!piece) return null;
  const pile = piece.closest("[data-pile]");
  if (pile && piece.matches(".leaving")) return topOf(pile.dataset.pile);
  for (const [card, target] of pendingMoves().map(endsOf)) if (card && target === piece && !pile) piece = card;
  return selectorOf(piece);
}

function destinationOf(card, event) {
  const pointedAt = piecesUnder(event).find((piece) => piece !== card && !piece.matches(".stock"));
  const targets = targetsOf(card).map(named);
  if (targets.includes(pointedAt)) return pointedAt;
  // A finger hides the card, so a drop counts when the card itself lies mostly on one target.
  const held = centreOf(card);
  const covered = targets.filter((target) => {
    const { x, y, width, height } = centreOf(target);
    return Math.abs(x - held.x) < width * 0.55 && Math.abs(y - held.y) < height * 0.55;
  });
  return covered.length === 1 ? covered[0] : pointedAt;
}

function carry(grip) {
  const card = find(grip.aim);
  card?.classList.add("dragged");
  if (card) card.style.translate = grip.offset;
}

function putDown(grip) {
  const card = grip.offset && find(grip.aim);
  if (!card) return;
  const seen = snapshot(felt());
  card.classList.remove("dragged");
  card.style.translate = "";
  showPending(seen);
}

/** Ends every press and drag, and plays nothing. The fingers are still known, so that their clicks are not taken. */
export function backOut() {
  for (const grip of grips.values()) {
    if (grip.isVoid) continue;
    grip.isVoid = true;
    putDown(grip);
    if (grip.hasLeft) letGo();
  }
}

function drop(grip, event) {
  const card = find(grip.aim);
  const isBackedOut = !card || isWithin(event, grip.home) || !isWithin(event, felt().getBoundingClientRect());
  const destination = isBackedOut ? null : destinationOf(card, event);
  putDown(grip);
  if (isBackedOut) letGo();
  else move(card, destination);
}

form.addEventListener("pointerdown", (event) => {
  if (event.isPrimary) {
    backOut(); // A press whose end we never heard of.
    grips.clear();
  }
  const interrupts = [...grips.values()].some((grip) => grip.hasLeft);
  const aim = event.button === 0 && isLive() && event.target.closest("#felt") && aimOf(event);
  if (aim) {
    const piece = find(aim);
    const isDraggable = piece.matches(isBehind() ? ".card:not(.leaving)" : "button.card");
    grips.set(event.pointerId, { aim, start: event, isDraggable, width: piece.offsetWidth });
  } else if (isDoubleTap(lastTap, event)) {
    swallowClick(); // The result's buttons may have appeared under the finger.
  }
  if (interrupts) backOut();
});

document.addEventListener("pointermove", (event) => {
  const grip = grips.get(event.pointerId);
  if (!grip || grip.isVoid) return;
  if (event.buttons > 1) return backOut();
  const [x, y] = [event.clientX - grip.start.clientX, event.clientY - grip.start.clientY];
  const card = find(grip.aim);
  if (!card || (!grip.offset && Math.hypot(x, y) < SLACK)) return;
  // Once it has left its own place this is a drag. Until then it may still be a clumsy tap.
  const leaves = !grip.hasLeft && Math.hypot(x, y) > grip.width / 2;
  if (!grip.isDraggable) {
    grip.isVoid = leaves;
    return;
  }
  if (!grip.offset) {
    land(card);
    grip.home = (card.closest("[data-pile]") ?? card).getBoundingClientRect();
  }
  if (leaves && !waitingGestures().length) select(card);
  grip.hasLeft ||= leaves;
  grip.offset = `${x}px ${y}px`;
  carry(grip);
});

document.addEventListener("pointerup", (event) => {
  const grip = grips.get(event.pointerId);
  if (!grip) return;
  grips.delete(event.pointerId);
  swallowClick();
  if (grip.isVoid) return;
  if (grip.hasLeft) return drop(grip, event);
  putDown(grip);
  tap(grip.aim, isDoubleTap(lastTap, grip.start, SAME_SPOT));
  lastTap = event;
});

document.addEventListener("pointercancel", (event) => {
  backOut();
  grips.delete(event.pointerId);
});
addEventListener("blur", backOut);

// What is left are keys, screen readers, and taps that were on no piece.
document.addEventListener("click", (event) => {
  if (event.defaultPrevented) return;
  const aim = isLive() && aimOfClick(event.target);
  if (!aim) return letGo();
  event.preventDefault();
  tap(aim);
});

form.addEventListener("table:changed", () => {
  for (const grip of grips.values()) if (grip.offset && !grip.isVoid) carry(grip);
});

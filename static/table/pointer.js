// Turns fingers and the mouse into gestures. A tap counts when it lifts, since browsers make no click of a tap
// that overlaps another, or whose card is replaced under it.

import { centreOf, land, snapshot, timing } from "../play/motion.js";
import { swallowClick } from "../site/taps.js";
import { endsOf } from "./family.js";
import { ALONE } from "./hand.js";
import { queue } from "./moves.js";
import { draw, drawIfDue, drawSoon, foresight } from "./pending.js";
import { felt, form, isPlaying, named, nameOf, pieceAt, pileOf, targetsOf } from "./pieces.js";
import { Press } from "./press.js";
import { letGo, make, lateAnswer } from "./requests.js";

const grips = new Map(); // What each finger holds: its press, and the piece or else the pile that it is aimed at.
let lastTap = null;

const isLive = () => isPlaying() || queue.isBehind;
const isGliding = (piece) => piece?.getAnimations().some((flight) => flight.playState === "running");
const isWithin = ({ clientX, clientY }, box) => clientX >= box.left && clientX <= box.right && clientY >= box.top && clientY <= box.bottom;
const aimAt = (piece) => ({ piece: nameOf(piece), pile: pileOf(piece) });

/** The pieces, without those that pending moves have taken away or covered. */
function stillInPlay(pieces) {
  const covered = foresight().moves.map((move) => endsOf(move)[1]);
  return pieces.filter((piece) => piece && !piece.matches(".leaving") && !covered.includes(piece));
}

/** The pieces under the pointer, the topmost first. */
const piecesUnder = ({ clientX, clientY }) => stillInPlay(document.elementsFromPoint(clientX, clientY).map(pieceAt));

/** A late answer may shift a row just as a finger comes down on it. This is the card that was there. */
function cardJustShifted({ clientX, clientY, timeStamp }) {
  if (!lateAnswer || timeStamp - lateAnswer.at >= timing().duration) return null;
  const wasThere = ([, { x, y, width, height }]) => Math.abs(clientX - x) < width / 2 && Math.abs(clientY - y) < height / 2;
  const cards = [...lateAnswer.seen.cards].filter(wasThere).map(([id]) => document.getElementById(id));
  return stillInPlay(cards).findLast((card) => card.closest("[data-wraps]"));
}

/** The piece or pile that a press is aimed at. A card that is only gliding past does not count. */
function aimOf(event) {
  const shifted = cardJustShifted(event);
  if (shifted) return aimAt(shifted);
  const under = piecesUnder(event);
  const piece = isGliding(under[0]) ? (under.find((other) => other.matches("button") && !isGliding(other)) ?? under[0]) : under[0];
  if (piece) return aimAt(piece);
  const pile = queue.isBehind && pileOf(event.target);
  return pile ? { pile } : aimOfClick(event.target);
}

/** Keys and screen readers press an element. If a pending move has taken it, they mean what is there next. */
function aimOfClick(element) {
  let piece = pieceAt(element);
  if (!piece) return null;
  const pile = pileOf(piece);
  if (pile && piece.matches(".leaving")) return { pile };
  for (const [card, target] of foresight().moves.map(endsOf)) if (card && target === piece && !pile) piece = card;
  return aimAt(piece);
}

function tap(aim, rhythm) {
  // A hint has picked its card already.
  const hinted = !queue.isBehind && named(aim.piece)?.matches(".to") && felt().querySelector(".card.from");
  make({ kind: "tap", ...aim, ...rhythm, hinted: hinted ? nameOf(hinted) : undefined });
}

/** Where waiting moves have emptied or filled a pile, the player sees what the markup lacks: a gap, or the card in it. */
function foreseenAt(point) {
  const pile = [...felt().querySelectorAll("[data-pile]")].find((each) => isWithin(point, each.getBoundingClientRect()));
  if (!pile || stillInPlay([...pile.children].map(pieceAt)).length) return null;
  const [arriving] = foresight().moves.map(endsOf).findLast(([, target]) => target?.dataset.gap === pileOf(pile)) ?? [];
  return arriving ? nameOf(arriving) : pileOf(pile);
}

/** The target that a card is dropped on, ALONE for the bare felt, or null if it is put back. */
function destinationOf(card, { box, home }, event) {
  if (isWithin(event, home) || !isWithin(event, felt().getBoundingClientRect())) return null;
  const pointedAt = piecesUnder(event).find((piece) => piece !== card && !piece.matches(".stock"));
  const targets = targetsOf(card).map(named).filter(Boolean);
  if (targets.includes(pointedAt)) return nameOf(pointedAt);
  // A finger hides the card, so what counts is where the card itself mostly lies.
  const held = centreOf(card);
  const foreseen = foreseenAt(event) ?? foreseenAt({ clientX: held.x, clientY: held.y });
  if (foreseen) return foreseen;
  const liesOn = ({ left, top, width, height }, share) =>
    Math.abs(left + width / 2 - held.x) < width * share && Math.abs(top + height / 2 - held.y) < height * share;
  const covered = targets.filter((target) => liesOn(target.getBoundingClientRect(), 0.55));
  if (covered.length === 1) return nameOf(covered[0]);
  if (liesOn(box, pointedAt ? 0.55 : 1)) return null;
  return pointedAt ? nameOf(pointedAt) : ALONE;
}

function carry({ aim, offset }) {
  const card = named(aim.piece);
  card?.classList.add("dragged");
  if (card) card.style.translate = offset;
}

function putDown({ aim, offset }) {
  const card = offset && named(aim.piece);
  if (!card) return;
  const seen = snapshot(felt());
  card.classList.remove("dragged");
  card.style.translate = "";
  draw(seen);
}

/** Ends every press and drag, and plays nothing. The fingers are still known, so that their clicks are not taken. */
export function backOut() {
  for (const grip of grips.values()) {
    if (grip.isVoid) continue;
    grip.isVoid = true;
    putDown(grip);
    if (grip.isLifted) letGo();
  }
}

function drop(grip, event) {
  const card = named(grip.aim.piece);
  const target = card && destinationOf(card, grip, event);
  putDown(grip);
  if (target === null) return letGo();
  make({ kind: "drop", piece: grip.aim.piece, target });
  drawSoon(); // Before the card starts to glide back to its old place.
}

// A second finger ends a drag wherever it comes down, and does nothing else.
addEventListener(
  "pointerdown",
  (event) => {
    if (!event.isPrimary && ![...grips.values()].some((grip) => grip.isLifted && !grip.isVoid)) return;
    backOut(); // For a first finger, this ends any press whose end the browser never reported.
    if (event.isPrimary) return grips.clear();
    swallowClick();
    event.stopPropagation();
  },
  { capture: true },
);

form.addEventListener("pointerdown", (event) => {
  drawIfDue();
  const aim = event.button === 0 && isLive() && event.target.closest("#felt") && aimOf(event);
  if (!aim) return;
  const piece = named(aim.piece);
  const isDraggable = piece?.matches(queue.isBehind ? ".card" : "button.card");
  grips.set(event.pointerId, { aim, press: new Press(event), isDraggable, box: piece?.getBoundingClientRect() });
});

document.addEventListener("pointermove", (event) => {
  const grip = grips.get(event.pointerId);
  if (!grip || grip.isVoid) return;
  if (event.buttons > 1) return backOut();
  const { aim, press } = grip;
  press.moveTo(event);
  const card = grip.isDraggable && press.hasMoved && named(aim.piece);
  if (!card) return;
  if (!grip.offset) {
    land(card);
    grip.home = (card.closest("[data-pile]") ?? card).getBoundingClientRect();
  }
  if (press.isDrag && !grip.isLifted) make({ kind: "lift", piece: aim.piece });
  grip.isLifted = press.isDrag;
  grip.offset = `${event.clientX - press.start.clientX}px ${event.clientY - press.start.clientY}px`;
  carry(grip);
});

document.addEventListener("pointerup", (event) => {
  const grip = grips.get(event.pointerId);
  if (!grip) return;
  grips.delete(event.pointerId);
  swallowClick();
  if (grip.isVoid) return;
  const { aim, press, box, isDraggable } = grip;
  const rhythm = press.after(lastTap, aim.piece);
  lastTap = press.asTap(event, aim.piece);
  if (grip.isLifted) return drop(grip, event);
  putDown(grip);
  // What cannot be dragged is a button, so sliding off it cancels the tap. A finger may slip a little, a mouse not.
  const hasSlidOff = !isDraggable && box && !isWithin(event, box) && (press.hasMoved || (event.pointerType === "mouse" && press.farthest > 0));
  if (!press.isDrag && !hasSlidOff) tap(aim, rhythm);
});

document.addEventListener("pointercancel", (event) => {
  backOut();
  grips.delete(event.pointerId);
});
addEventListener("blur", backOut);

// What is left are keys, screen readers, and taps that were on no piece.
document.addEventListener("click", (event) => {
  if (event.defaultPrevented) return;
  drawIfDue();
  const aim = isLive() && aimOfClick(event.target);
  if (!aim) return letGo();
  event.preventDefault();
  tap(aim, { isKey: true });
});

form.addEventListener("table:changed", () => {
  for (const grip of grips.values()) if (grip.offset && !grip.isVoid) carry(grip);
});

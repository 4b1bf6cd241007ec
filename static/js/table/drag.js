// Dragging, with a mouse or a finger.

import { centreOf, land, snapshot } from "../motion.js";
import { felt, form, named, pieceAt, say, targetsOf } from "./pieces.js";
import { showPending } from "./requests.js";
import { move, select, tap } from "./selection.js";

const SLACK = 8; // Pixels that a tap may wander.

let grip = null;
let justDropped = false;

function destinationOf(card, { clientX, clientY }) {
  const under = document.elementsFromPoint(clientX, clientY).map(pieceAt);
  const pointedAt = under.find((piece) => piece && piece !== card && !piece.matches(".stock"));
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

function release(card) {
  const seen = snapshot(felt());
  card.classList.remove("dragged");
  card.style.translate = "";
  showPending(seen);
}

form.addEventListener("pointerdown", (event) => {
  justDropped = false;
  const card = event.target.closest("button[data-card]");
  if (card && event.isPrimary && event.button === 0) grip = { card, start: event, dragging: false };
});

document.addEventListener("pointermove", (event) => {
  if (event.pointerId !== grip?.start.pointerId) return;
  const [x, y] = [event.clientX - grip.start.clientX, event.clientY - grip.start.clientY];
  if (!grip.dragging && Math.hypot(x, y) < SLACK) return;
  if (!grip.dragging) land(grip.card);
  // Once it has left its own place this is a drag. Until then it may still be a clumsy tap.
  grip.dragging = true;
  if (!grip.left && Math.hypot(x, y) > grip.card.offsetWidth / 2) {
    grip.left = true;
    select(grip.card);
  }
  grip.card.classList.add("dragged");
  grip.card.style.translate = `${x}px ${y}px`;
});

document.addEventListener("pointerup", (event) => {
  if (event.pointerId !== grip?.start.pointerId) return;
  const { card, dragging, left } = grip;
  grip = null;
  if (!dragging) return;
  justDropped = true;
  const destination = destinationOf(card, event);
  release(card);
  if (!left) tap(card);
  else if (destination && (!card.dataset.move || destination.dataset.gap)) move(card, destination);
  else if (card.dataset.move) tap(card);
  else {
    select(null);
    say("To move a card, drop it on another.");
  }
});

document.addEventListener("pointercancel", () => {
  if (grip?.dragging) release(grip.card);
  grip = null;
});

// A mouse follows its drop with a click.
document.addEventListener(
  "click",
  (event) => {
    if (justDropped && event.detail && event.target.closest("#felt")) event.preventDefault();
    justDropped = false;
  },
  { capture: true },
);

form.addEventListener("table:changed", () => grip?.dragging && grip.card.classList.add("dragged"));

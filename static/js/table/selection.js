// Tap a card, then tap where it goes.

import { ask } from "./ask.js";
import { family } from "./family.js";
import { canMove, felt, form, named, nameOf, pieceAt, say, targetsOf } from "./pieces.js";
import { askWhyNot, isBehind, play, showPending } from "./requests.js";

const DOUBLE_TAP = { milliseconds: 300, pixels: 24 };

let selected = null;
let lastMovingTap = null;

export const selectedCard = () => selected && named(selected);

export function select(card) {
  selected = card && nameOf(card);
  paint();
}

function paint() {
  const card = selectedCard();
  const targets = isBehind() ? [] : targetsOf(card);
  for (const piece of felt().querySelectorAll(".card[id], [data-gap]")) {
    piece.classList.toggle("selected", piece === card);
    piece.classList.toggle("target", targets.includes(nameOf(piece)));
    if (piece.matches("button.card")) piece.ariaPressed = piece === card ? "true" : null;
  }
}

export async function move(card, target) {
  const [from, to] = [nameOf(card), nameOf(target)];
  const mayBeLegal = isBehind() || targetsOf(card).includes(to);
  const warning = family.warning(target);
  select(null);
  if (!mayBeLegal) askWhyNot(`${from}-${to}`);
  else if (!warning || (await ask(warning.question, warning.yes))) play(`${from}-${to}`);
  else showPending();
}

/** Says whether a move was sent. With `mayMove` false, the tap can only select. */
export function tap(piece, mayMove = true) {
  document.querySelector("#note.refusal")?.replaceChildren();
  if (piece.dataset.move) {
    if (!mayMove) return false;
    select(null);
    play(piece.dataset.move);
    return true;
  }
  // A hint has picked its card already.
  const card = selectedCard() ?? (piece.matches(".to") && !isBehind() ? felt().querySelector(".card.from") : null);
  if (card && piece !== card && mayMove) {
    const isTarget = isBehind() || targetsOf(card).includes(nameOf(piece));
    move(card, piece);
    // The player hears why not, and may simply have changed their mind.
    if (!isTarget && canMove(piece)) select(piece);
    return isTarget;
  }
  // While the table is behind, a covered card may already be free.
  const isFree = piece.dataset.card || (isBehind() && piece.matches(".card"));
  select(isFree && piece !== card ? piece : null);
  if (selected && mayMove && !isBehind() && !canMove(piece)) say("That card has no move just now.");
  return false;
}

/** The second half of a double tap lands on whatever has slid under the finger, and must not move it. */
function repeatsLastTap({ detail, timeStamp, clientX, clientY }) {
  if (!detail || !lastMovingTap) return false; // A key press has no detail.
  const distance = Math.hypot(clientX - lastMovingTap.clientX, clientY - lastMovingTap.clientY);
  return timeStamp - lastMovingTap.timeStamp < DOUBLE_TAP.milliseconds && distance < DOUBLE_TAP.pixels;
}

document.addEventListener("click", (event) => {
  if (event.defaultPrevented) return;
  const isRepeat = repeatsLastTap(event);
  const piece = pieceAt(event.target);
  if (piece && !felt().querySelector(".result")) {
    event.preventDefault();
    const moved = tap(piece, !isRepeat);
    if (!isRepeat) lastMovingTap = moved ? event : null;
  } else if (isRepeat) {
    event.preventDefault(); // The result's buttons may have appeared under the finger.
  } else {
    select(null);
  }
});

form.addEventListener("table:changed", () => {
  if (!isBehind() && !selectedCard()?.matches("button")) selected = null;
  paint();
});

// Accordion's table: one row that closes up.

import { centreOf } from "../play/motion.js";
import { words } from "../site/words.js";
import { endsOf, family } from "../table/family.js";
import { ALONE, STOCK } from "../table/hand.js";
import { say } from "../table/notes.js";
import { foresight, selectedCard } from "../table/pending.js";
import { felt, nameOf } from "../table/pieces.js";
import "./growth.js";
import { reaches, showReach } from "./reach.js";
import "./sweeper.js";

/** The row's piles, each as the cards in it that are still on screen, with the top one last. */
function pilesAfter(moves) {
  const piles = [...felt().querySelectorAll(".row .card")].map((card) => [card]);
  for (const ends of moves.map(endsOf)) {
    const [from, to] = [0, 1].map((end) => piles.findIndex((pile) => pile.at(-1) === ends[end]));
    if (from < 0 || to < 0 || from === to) continue;
    piles[to].push(...piles[from]);
    piles.splice(from, 1);
  }
  return piles;
}

const topsAfter = (moves) => pilesAfter(moves).map((pile) => pile.at(-1));

function leftOf(name, distances, moves) {
  const names = topsAfter(moves).map(nameOf);
  return distances.map((places) => names[names.indexOf(name) - places]).filter(Boolean);
}

showReach(() => topsAfter(foresight().moves));

family.holds = (moves, closesRow) => {
  const places = felt().querySelectorAll(".row > li");
  return pilesAfter(moves).flatMap((pile, index) => {
    if (!closesRow && pile.length === 1) return [];
    const place = centreOf(closesRow ? places[index] : pile[0].parentElement);
    return pile.map((card, depth) => [card, { ...place, depth }]);
  });
};

// Whoever taps a card and then one of its numbered places most likely means a move.
family.likelyTargets = (name, moves) => (name === STOCK ? [ALONE] : leftOf(name, reaches(), moves));

family.pressDigit = (places) => {
  const focused = pilesAfter(foresight().moves).find((pile) => pile.includes(document.activeElement))?.at(-1);
  const card = selectedCard() ?? focused;
  if (!card) return say(words("pick-first"));
  card.focus();
  return { kind: "drop", piece: nameOf(card), places, excuse: words("too-far") };
};

family.resolve = (gesture, held, moves) => {
  if (!gesture.places) return gesture;
  const piece = held ?? gesture.piece;
  return { ...gesture, piece, target: leftOf(piece, [gesture.places], moves)[0] ?? ALONE };
};

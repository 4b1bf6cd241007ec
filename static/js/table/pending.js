// Where cards are shown while their moves await the server. This is layout only: legality is not judged.

import { centreOf } from "../motion.js";
import { felt, named } from "./board.js";

const endsOf = (move) => move.split("-").map(named);

/** The row's piles, each as the cards in it that are still on screen, with the top one last. */
export function pilesAfter(moves) {
  const piles = [...felt().querySelectorAll(".row .card")].map((card) => [card]);
  for (const ends of moves.map(endsOf)) {
    const [from, to] = ends.map((card) => piles.findIndex((pile) => pile.at(-1) === card));
    if (from < 0 || to < 0 || from === to) continue;
    piles[to].push(...piles[from]);
    piles.splice(from, 1);
  }
  return piles;
}

function holdsInRow(moves, closesRow) {
  const places = felt().querySelectorAll(".row > li");
  return pilesAfter(moves).flatMap((pile, index) => {
    const place = centreOf(closesRow ? places[index] : pile[0].parentElement);
    return pile.map((card, depth) => [card, { ...place, depth }]);
  });
}

function holdsInSpread(moves) {
  const discards = document.getElementById("discards");
  return moves.map(endsOf).flatMap(([card, target]) => {
    const [cards, place] = target?.dataset.gap ? [[card], target] : [[card, target], discards];
    return cards.filter(Boolean).map((moved) => [moved, { ...centreOf(place), depth: 1 }]);
  });
}

/** A map from each card to the point at which it waits, and how many cards it lies on. */
export function holdsFor(moves, closesRow) {
  if (!moves.length) return new Map();
  return new Map(felt().querySelector(".row") ? holdsInRow(moves, closesRow) : holdsInSpread(moves));
}

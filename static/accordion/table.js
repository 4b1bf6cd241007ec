// Accordion's table: one row that closes up.

import { centreOf } from "../play/motion.js";
import { endsOf, family } from "../table/family.js";
import { felt, say } from "../table/pieces.js";
import { pendingMoves } from "../table/requests.js";
import { selectedCard } from "../table/selection.js";
import "./growth.js";
import { showReach } from "./reach.js";
import "./sweeper.js";

/** The row's piles, each as the cards in it that are still on screen, with the top one last. */
function pilesAfter(moves) {
  const piles = [...felt().querySelectorAll(".row .card")].map((card) => [card]);
  for (const ends of moves.map(endsOf)) {
    const [from, to] = ends.map((card) => piles.findIndex((pile) => pile.at(-1) === card));
    if (from < 0 || to < 0 || from === to) continue;
    piles[to].push(...piles[from]);
    piles.splice(from, 1);
  }
  return piles;
}

const topCards = () => pilesAfter(pendingMoves()).map((pile) => pile.at(-1));

showReach(topCards);

family.holds = (moves, closesRow) => {
  const places = felt().querySelectorAll(".row > li");
  return pilesAfter(moves).flatMap((pile, index) => {
    const place = centreOf(closesRow ? places[index] : pile[0].parentElement);
    return pile.map((card, depth) => [card, { ...place, depth }]);
  });
};

family.pressDigit = (places, { move }) => {
  const cards = topCards();
  const card = selectedCard() ?? document.activeElement;
  const target = cards[cards.indexOf(card) - places];
  if (!target) return say(cards.includes(card) ? "The row does not reach that far." : "Pick a card with the arrows first.");
  card.focus();
  move(card, target);
};

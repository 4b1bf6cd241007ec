// How a family's table behaves. These suit numbered piles; a family's own script may replace any of them.
// They deal only with layout: no script judges what is legal. `moves` are those that await the server.

import { centreOf } from "../play/motion.js";
import { ALONE, STOCK } from "./hand.js";
import { felt, named, nameOf, targetsOf } from "./pieces.js";

export const endsOf = (move) => (move === STOCK ? [] : move.split("-").map(named));

const piecesIn = (pile) => [...felt().querySelectorAll(`[data-pile="${pile}"] > :is(.card, [data-gap])`)];

export const family = {
  /** For each card that the moves shift: where to show it, its `depth` there, and whether it `leaves` its place. */
  holds(moves) {
    return moves.map(endsOf).flatMap(([card, target]) => {
      const [cards, place] = target?.dataset.gap ? [[card], target] : [[card, target], document.getElementById("discards")];
      return cards.filter(Boolean).map((moved) => [moved, { ...centreOf(place ?? moved), depth: 1, leaves: true }]);
    });
  },

  /** A guess at a piece's targets once the moves are made. It decides only what is shown until then. */
  likelyTargets(name, moves) {
    if (name === STOCK) return [ALONE];
    const isThere = (piece) => !moves.some((move) => move === STOCK || move.split("-").includes(piece));
    return isThere(name) ? targetsOf(named(name)).filter(isThere) : [];
  },

  /** The gesture that a digit makes, if any. */
  pressDigit(digit) {
    const top = piecesIn(digit).at(-1);
    top?.focus();
    return top && { kind: "tap", pile: String(digit) };
  },

  /** Names the pieces of a gesture that only says where they are: here, the top of a pile. */
  resolve(gesture, held, moves) {
    if (gesture.piece || !gesture.pile) return gesture;
    const gone = moves.flatMap(endsOf);
    const top = piecesIn(gesture.pile).findLast((piece) => !gone.includes(piece));
    return { ...gesture, piece: top && nameOf(top) };
  },

  /** A question to ask before a card goes onto this target, if any. */
  warning: () => null,
};

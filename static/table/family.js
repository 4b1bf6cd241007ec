// How a family's table behaves. These suit numbered piles; a family's own script may replace any of them.
// It is all layout and habit: no script judges what is legal.

import { centreOf } from "../play/motion.js";
import { find, named, topOf } from "./pieces.js";

export const endsOf = (move) => move.split("-").map(named);

export const family = {
  /** While moves await the server: each card that they shift, where it waits, how many it lies on, and if it `leaves` its place. */
  holds(moves) {
    return moves.map(endsOf).flatMap(([card, target]) => {
      const [cards, place] = target?.dataset.gap ? [[card], target] : [[card, target], document.getElementById("discards")];
      return cards.filter(Boolean).map((moved) => [moved, { ...centreOf(place ?? moved), depth: 1, leaves: true }]);
    });
  },

  pressDigit(digit, { tap }) {
    const top = find(topOf(digit));
    top?.focus();
    if (top) tap(topOf(digit));
  },

  /** A question to ask before a card goes onto this target, if any. */
  warning: () => null,
};

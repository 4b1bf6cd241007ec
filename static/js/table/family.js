// How a family's table behaves. These suit numbered piles; a family's own script may replace any of them.
// It is all layout and habit: no script judges what is legal.

import { centreOf } from "../motion.js";
import { felt, named } from "./pieces.js";

export const endsOf = (move) => move.split("-").map(named);

export const family = {
  /** While moves await the server: each card that they shift, where it waits, and how many cards it lies on. */
  holds(moves) {
    return moves.map(endsOf).flatMap(([card, target]) => {
      const [cards, place] = target?.dataset.gap ? [[card], target] : [[card, target], document.getElementById("discards")];
      return cards.filter(Boolean).map((moved) => [moved, { ...centreOf(place ?? moved), depth: 1 }]);
    });
  },

  pressDigit(digit, { tap }) {
    const top = felt().querySelector(`[data-pile="${digit}"] > button`);
    top?.focus();
    if (top) tap(top);
  },

  /** A question to ask before a card goes onto this target, if any. */
  warning: () => null,
};

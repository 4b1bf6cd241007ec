// What to call a move or a tap, when the player must be told that it was not taken.

import { words } from "../site/words.js";
import { ALONE, STOCK } from "./hand.js";

const isPile = (name) => /^\d+$/.test(name);

function spoken([rank, suit]) {
  const figure = Number(rank === "T" ? 10 : rank);
  return words("card", { rank: figure || words(`rank-${rank}`), suit: words(`suit-${suit}`) });
}

export function labelOfMove([piece, target]) {
  if (piece === STOCK) return words("stock");
  const card = spoken(piece);
  if (target === ALONE) return card;
  return isPile(target) ? words("card-to-pile", { card }) : words("card-to-card", { card, target: spoken(target) });
}

export function labelOfTap(piece) {
  if (piece === STOCK) return words("tap-on-stock");
  return isPile(piece) ? words("tap-on-pile") : words("tap-on-card", { card: spoken(piece) });
}

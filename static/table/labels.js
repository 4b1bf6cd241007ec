// What to call a move or a tap, when the player must be told that it was not taken.

import { words } from "../site/words.js";
import { ALONE, STOCK } from "./hand.js";

const isPile = (name) => /^\d+$/.test(name);

// The last character keeps a phone from drawing the suit as an emoji.
const written = ([rank, suit]) => `${rank === "T" ? 10 : rank}${{ C: "♣", D: "♦", H: "♥", S: "♠" }[suit]}\uFE0E`;

export function labelOfMove([piece, target]) {
  if (piece === STOCK) return words("stock");
  const card = written(piece);
  if (target === ALONE) return card;
  return isPile(target) ? words("card-to-pile", { card }) : words("card-to-card", { card, target: written(target) });
}

export function labelOfTap(piece) {
  if (piece === STOCK) return words("tap-on-stock");
  return isPile(piece) ? words("tap-on-pile") : words("tap-on-card", { card: written(piece) });
}

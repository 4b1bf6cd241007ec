// Reads the table's markup. The server lists what each card may do; no script knows the rules.

export const form = document.getElementById("game");
export const felt = () => document.getElementById("felt");

/** A card's name, such as "7H", or an empty pile's number. Covered cards have names too. */
export const nameOf = (element) => element.dataset.gap ?? element.id.slice(1);
export const named = (name) => document.getElementById(`c${name}`) ?? felt().querySelector(`[data-gap="${name}"]`);

export const targetsOf = (card) => card?.dataset.targets?.split(" ").filter(Boolean) ?? [];
export const canMove = (card) => "targets" in card.dataset;

/** What can be tapped or dropped on: the cards in play, empty piles and the stock. */
export const pieceAt = (element) => element.closest("#felt :is(.card:not(#discards *), [data-gap], .stock)");

/** What the keyboard visits, in order. */
export const stops = () => [...felt().querySelectorAll("button:is(.card, .place, .stock)")];

/** Where the cards of a move are shown while it is pending, as [card, destination] pairs. */
export function pathsOf(move) {
  const [card, target] = move.split("-").map(named);
  const discards = document.getElementById("discards");
  const paths = discards && !target?.dataset.gap ? [[card, discards], [target, discards]] : [[card, target]];
  return paths.filter(([from, to]) => from && to);
}

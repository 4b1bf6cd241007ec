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

/** Puts a line where the server's refusals go, unless the coach is speaking there. */
export function say(text) {
  const note = document.querySelector("#note:not(.coach)");
  note?.replaceChildren(text);
  note?.setAttribute("class", "refusal");
}

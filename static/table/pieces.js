// Reads the table's markup. The server lists what each card may do; no script knows the rules.

export { say } from "./notes.js";

export const form = document.getElementById("game");
export const felt = () => document.getElementById("felt");
export const status = () => document.getElementById("tally").dataset.status;
export const isPlaying = () => status() === "playing";

/** A card's name, such as "7H", or an empty pile's number. Covered cards have names too. */
export const nameOf = (element) => element.dataset.gap ?? element.id.slice(1);
export const named = (name) => document.getElementById(`c${name}`) ?? felt().querySelector(`[data-gap="${name}"]`);

/** Selectors outlive the elements that an answer replaces. */
export const find = (selector) => felt().querySelector(selector);
export const selectorOf = (piece) => (piece.dataset.gap ? `[data-gap="${piece.dataset.gap}"]` : `#${piece.id}`);
export const topOf = (pile) => `[data-pile="${pile}"] > :last-child`;

export function spoken(piece) {
  if (piece?.matches(".card")) return piece.getAttribute("aria-label").split(",")[0];
  return piece?.matches(".stock") ? "the stock" : "a pile";
}

export const targetsOf = (card) => card?.dataset.targets?.split(" ").filter(Boolean) ?? [];
export const canMove = (card) => "targets" in card.dataset;

/** What can be tapped or dropped on: the cards in play, empty piles and the stock. */
export const pieceAt = (element) => element.closest("#felt :is(.card:not(#discards *), [data-gap], .stock)");

/** What the keyboard visits, in order. */
export const stops = () => [...felt().querySelectorAll("button:is(.card, .place, .stock)")];

/** The key under which this browser remembers things about this table. It outlasts a restart. */
export const page = new URL(form.closest("[data-page]")?.dataset.page ?? form.action, location).href;

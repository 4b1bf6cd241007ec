// Reads the table's markup, but never its words, which a browser may have translated.
// The server lists what each card may do; no script knows the rules.

import { ALONE, STOCK } from "./hand.js";

export const form = document.getElementById("game");
export const felt = () => document.getElementById("felt");
/** The key under which this browser remembers things about this table. It outlasts a restart. */
export const page = new URL(form.closest("[data-page]")?.dataset.page ?? form.action, location).href;
export const announce = (name) => form.dispatchEvent(new Event(`table:${name}`));

// Only a saved game's table has these.
export const status = () => document.getElementById("tally")?.dataset.status ?? "playing";
export const isPlaying = () => status() === "playing";
export const gameId = (root = document) => root.getElementById("game-id")?.value;
export const revision = (root = document) => root.getElementById("revision")?.value;
/** Differs whenever the table does. */
export const versionOf = (root) => [gameId(root), revision(root), Boolean(root.getElementById("paused"))].join();

/** What can be tapped or dropped on: the cards in play, empty piles and the stock. */
export const pieceAt = (element) => element.closest("#felt :is(.card[id]:not(#discards *), [data-gap], .stock)");

/** A card's name, such as "7H", an empty pile's number, or STOCK. Covered cards have names too. */
export const nameOf = (piece) => (piece.matches(".stock") ? STOCK : (piece.dataset.gap ?? piece.id.slice(1)));

export function named(name) {
  if (!name) return null;
  const element = document.getElementById(name === STOCK ? "stock" : `c${name}`) ?? felt().querySelector(`[data-gap="${name}"]`);
  return element && pieceAt(element);
}

export const pileOf = (piece) => piece?.closest("[data-pile]")?.dataset.pile;

export function targetsOf(piece) {
  const listed = piece?.dataset.targets?.split(" ").filter(Boolean);
  return listed && piece.dataset.move ? [ALONE, ...listed] : (listed ?? []);
}

/** What the keyboard visits, in order. */
export const stops = () => [...felt().querySelectorAll("button:is(.card, .place, .stock)")];

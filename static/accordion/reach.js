// Numbers the places to the left of the picked card, and lights the thread that joins them, across a line's end too.

import { selectedCard } from "../table/pending.js";
import { felt, form } from "../table/pieces.js";

const row = () => document.getElementById("row");

/** The distances that the server gives for this row's badges. */
export const reaches = () => row()?.dataset.reaches.split(" ").map(Number) ?? [];

function badge(distance, isInReach) {
  const className = isInReach ? "away in-reach" : "away";
  return Object.assign(document.createElement("b"), { className, textContent: distance, ariaHidden: "true" });
}

function paint(topCards) {
  for (const old of felt().querySelectorAll(".away")) old.remove();
  for (const place of felt().querySelectorAll("[data-lit]")) delete place.dataset.lit;
  const card = selectedCard() ?? felt().querySelector(".card:focus-visible");
  const index = card ? topCards().indexOf(card) : -1;
  if (index < 1) return;

  const farthest = Math.min(index, Math.max(...reaches()));
  const places = [...row().children].slice(index - farthest, index + 1).reverse();
  places.forEach((place, distance) => {
    place.dataset.lit = distance === 0 ? "left" : distance === farthest ? "right" : "both";
    if (distance) place.append(badge(distance, reaches().includes(distance)));
  });
}

/** `topCards` lists the row as it will be once the moves on their way are made. */
export function showReach(topCards) {
  for (const name of ["focusin", "focusout", "table:marked"]) form.addEventListener(name, () => paint(topCards));
}

// Joins the queue to the page: reads the table from its markup, and turns what a gesture means into a request.

import { isOn } from "../options/options.js";
import { words } from "../site/words.js";
import { family } from "./family.js";
import { ALONE } from "./hand.js";
import { labelOfMove } from "./labels.js";
import { say } from "./notes.js";
import { form, isPlaying, named, pileOf, targetsOf } from "./pieces.js";
import { moveOf, Queue } from "./queue.js";

/** A quiz asks for a card rather than a move. */
const asksForCard = "asksForCard" in form.dataset;
const isFree = (name) => Boolean(named(name)?.matches("button.card"));

function requestToPlay(ends) {
  const [card, target] = ends;
  const request = { label: labelOfMove(ends), changesTable: true };
  if (asksForCard) return { ...request, fields: { pick: card } };
  return { ...request, fields: { move: moveOf(ends) }, move: moveOf(ends), warning: target && family.warning(named(target)) };
}

function react({ play, refuse, remark }, { kind, piece, excuse }) {
  if (play) return requestToPlay(play);
  if (!isPlaying() || asksForCard) return null;
  if (refuse) return { fields: { move: moveOf(refuse) } }; // The server says why not.
  if (remark && kind !== "lift" && (remark === "unseen" || named(piece)?.matches(".card"))) say(excuse ?? words(remark));
  return null;
}

export const queue = new Queue({
  get isOneTap() {
    return isOn("one-tap");
  },
  isFree,
  pileOf: (name) => pileOf(named(name)),
  targets: (name) => (asksForCard && isFree(name) ? [ALONE] : targetsOf(named(name))),
  resolve(made, held, moves) {
    const gesture = family.resolve(made, held, moves);
    return named(gesture.piece) ? gesture : { ...gesture, piece: undefined };
  },
  react,
});

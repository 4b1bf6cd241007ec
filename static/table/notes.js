// The line under the table. A refusal stays long enough to read, and then gives way to the tip that it covered.

import { form, revision } from "./pieces.js";

const MILLISECONDS = { atLeast: 3000, overATip: 7000 };

const line = () => document.getElementById("note");
const copyOf = (note) => ({ className: note.className, nodes: [...note.cloneNode(true).childNodes] });

let tip = null; // What the server last put there, if it was a tip.
let refusal = null;
let timer = null;

function show({ className, nodes }, { isNews }) {
  const note = line();
  note.setAttribute("aria-live", isNews ? "polite" : "off");
  note.className = className;
  note.replaceChildren(...nodes.map((node) => node.cloneNode(true)));
}

function hold(shown) {
  refusal = { ...shown, since: performance.now() };
  clearTimeout(timer);
  if (tip?.nodes.length) endAfter(MILLISECONDS.overATip);
}

function endAfter(milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(end, refusal.since + milliseconds - performance.now());
}

function end() {
  refusal = null;
  if (line()?.matches(".refusal")) show(tip ?? { className: "tip", nodes: [] }, { isNews: false });
}

/** Puts a line where the server's refusals go, unless the coach is speaking there. */
export function say(text) {
  if (!line() || line().matches(".coach")) return;
  hold({ className: "refusal", nodes: [document.createTextNode(text)] });
  show(refusal, { isNews: true });
}

/** The player has gone on to something else. */
export function dismissRefusal() {
  if (refusal) endAfter(MILLISECONDS.atLeast);
}

function readServersNote() {
  const note = line();
  if (note?.matches(".refusal")) {
    if (tip?.revision !== revision()) tip = null;
    hold(copyOf(note));
    return;
  }
  tip = note?.matches(".tip") ? { ...copyOf(note), revision: revision() } : null;
  if (!tip) refusal = null;
  if (!refusal) return;
  show(refusal, { isNews: false });
  dismissRefusal();
}

form.addEventListener("table:changed", readServersNote);
readServersNote();

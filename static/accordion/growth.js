// Lets the cards grow as piles go, without ever moving one from under a finger.
//
// The server says which size suits the row. The cards grow only after a pause in play. What grows is a copy, over
// the real row, which is invisible but still takes taps. So a finger that was already on its way
// down gets the card that it aimed at, and the growth is put off until the next pause.

import { centreOf, layout, timing } from "../play/motion.js";
import { queue } from "../table/moves.js";
import { felt, form } from "../table/pieces.js";

const MILLISECONDS = { pause: 1000, growth: 450 };

const pointersDown = new Set();
let pause = null;
let growth = null;

const row = () => document.getElementById("row");
const mayGrow = () => Number(row()?.dataset.bestSize) < Number(row()?.dataset.size); // Fewer places, larger cards.
const takeBestSize = (list) => (list.dataset.size = list.dataset.bestSize);

function copyOf(list) {
  const copy = list.cloneNode(true);
  for (const part of [copy, ...copy.querySelectorAll("*")]) {
    for (const name of ["id", "data-card", "data-move", "data-key"]) part.removeAttribute(name);
  }
  const { left, top, width } = felt().getBoundingClientRect();
  const stage = Object.assign(document.createElement("div"), { className: "growing", inert: true, ariaHidden: "true" });
  stage.style.cssText = `left: ${left + scrollX}px; top: ${top + scrollY}px; width: ${width}px`;
  stage.append(copy);
  return copy;
}

function grow() {
  const [list, copy] = [row(), copyOf(row())];
  takeBestSize(copy);
  document.body.append(copy.parentElement);
  const cards = [...copy.querySelectorAll(".card")];
  const [starts, ends] = [[...list.querySelectorAll(".card")], cards].map((each) => each.map(centreOf));
  cards.forEach((card, index) => {
    const [start, end] = [starts[index], ends[index]];
    const from = { translate: `${start.x - end.x}px ${start.y - end.y}px`, scale: start.width / end.width };
    card.animate([from, { translate: "0 0", scale: 1 }], timing(MILLISECONDS.growth));
  });
  growth = { stage: copy.parentElement, hiding: list.animate({ opacity: [0, 0] }, { duration: MILLISECONDS.growth, fill: "forwards" }) };
  growth.hiding.onfinish = () => {
    if (growth) takeBestSize(list);
    callOff();
  };
}

function callOff() {
  pause?.cancel();
  growth?.hiding.cancel();
  growth?.stage.remove();
  pause = growth = null;
}

function awaitPause() {
  callOff();
  if (!mayGrow()) return;
  // An empty animation is a timer that keeps pace with what has been drawn.
  const waiting = (pause = felt().animate(null, MILLISECONDS.pause));
  waiting.onfinish = () => {
    if (pause === waiting && !pointersDown.size && !queue.hand.held && !queue.isBehind) grow();
  };
}

function on(names, listener) {
  for (const name of names) addEventListener(name, listener, { capture: true, passive: true });
}

on(["pointerdown"], ({ pointerId }) => pointersDown.add(pointerId));
on(["pointerup", "pointercancel"], ({ pointerId }) => pointersDown.delete(pointerId));
on(["blur"], ({ target }) => target === window && pointersDown.clear());
on(["pointerdown", "pointerup", "pointercancel", "click", "keydown", "resize"], awaitPause);
on(["pointermove"], () => growth || awaitPause());
form.addEventListener("table:changed", awaitPause);

// Smaller cards cannot wait: the row would not fit.
layout.settle = () => row() && !mayGrow() && row().dataset.size !== row().dataset.bestSize && takeBestSize(row());

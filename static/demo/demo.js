// Shows a newcomer how a move is made: a finger taps a card and then its target, until they touch anything.

import { centreOf } from "../play/motion.js";
import { felt, named, targetsOf } from "../table/pieces.js";

const MILLISECONDS_BEFORE = 700;
const LOOP = { duration: 3600, iterations: Infinity };
const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;

const drawn = [];
let timer = null;

function draw(className, { x, y, width, height }) {
  const element = Object.assign(document.createElement("span"), { className, ariaHidden: "true" });
  element.style.cssText = `left: ${scrollX + x - width / 2}px; top: ${scrollY + y - height / 2}px; --w: ${width}px; --h: ${height}px`;
  element.append(document.createElement("i"));
  drawn.push(document.body.appendChild(element));
  return element;
}

/** A lesson's move, or else any that is legal. */
function example() {
  const piece = felt().querySelector(".from") ?? [...felt().querySelectorAll(".card[data-targets]")].at(-1) ?? felt().querySelector(".stock");
  return [piece, felt().querySelector(".to") ?? named(targetsOf(piece)[0])];
}

function clear() {
  clearTimeout(timer);
  for (const element of drawn.splice(0)) element.remove();
}

function start() {
  const [piece, target] = example();
  if (!piece) return;
  const [from, to] = [piece, target ?? piece].map(centreOf);
  const there = `${to.x - from.x}px ${to.y - from.y}px`;
  const travel = (leaves, arrives) => [
    { translate: "0 0", offset: leaves, easing: isStill ? "steps(1)" : "ease-in-out" },
    { translate: there, offset: arrives },
    { translate: there },
  ];
  if (target) {
    const card = draw(`${piece.className.split(" ", 3).join(" ")} demo`, from);
    card.animate(travel(0.55, 0.7), LOOP);
    card.animate({ opacity: [0, 0, 1, 1, 0, 0], offset: [0, 0.12, 0.15, 0.85, 0.92] }, LOOP);
  }
  const finger = draw("finger", from);
  finger.animate(travel(0.25, 0.45), LOOP);
  finger.animate({ opacity: [0, 1, 1, 0, 0], offset: [0, 0.06, 0.58, 0.66] }, LOOP);
  if (!isStill) finger.animate({ scale: [1, 1, 0.8, 1, 1, 0.8, 1, 1], offset: [0, 0.09, 0.14, 0.19, 0.46, 0.51, 0.56] }, LOOP);
}

/** Adding the finger restyles every card, which must not hold up the table's first frame. */
function startSoon() {
  clear();
  timer = setTimeout(start, MILLISECONDS_BEFORE);
}

const untouched = new AbortController();
const { signal } = untouched;
signal.addEventListener("abort", clear);
for (const touch of ["pointerdown", "keydown", "table:changing"]) addEventListener(touch, () => untouched.abort(), { capture: true, signal });
addEventListener("resize", startSoon, { signal });
addEventListener("load", startSoon, { signal });

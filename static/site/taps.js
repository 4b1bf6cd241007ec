// Keeps a tap from pressing what the player could not have seen (see seen.js), or what lies under an open menu.

import { recall, remember } from "./memory.js";
import { couldSee, distance, followsClosely, now } from "./seen.js";

const PIXELS_OF_A_SPOT = 24;
const MILLISECONDS_UNTIL_CLICK = 500;
const CONTROLS = "a, button, label, summary, #felt";
const TEXT_FIELDS = "textarea, input:read-write"; // A double tap there selects a word.

let isDown = false;
let liftedAt = 0;
let swallows = false;
let shownAt = now();
// The last tap that did something. The one that opened this page came just before the page's clock began.
let last = { ...recall("last tap"), at: 0 };
let present = null;

/** The click that the present touch is about to make will do nothing. */
export function swallowClick() {
  swallows = true;
}

/** What is meant to be tapped again and again. The cards judge such taps for themselves. */
const repeaterOf = (target) => target.closest("[data-repeats], [data-step], #felt:not(:has(.result))");

function isBlind(tap) {
  const isOnSameSpot = distance(last, tap) < PIXELS_OF_A_SPOT;
  if (!isOnSameSpot || (tap.repeater && tap.repeater === last.repeater)) return false;
  return followsClosely(last.at, tap.at) || !couldSee(shownAt, tap.at);
}

/** Says whether the touch was outside something that is open. */
function closesPopups({ target }) {
  const missed = [...document.querySelectorAll("[popover]")].filter((popup) => popup.offsetWidth && !popup.contains(target));
  // One that was opened from another lies within it, as far as the player can tell.
  if (!target.closest("[popover]")) for (const popup of missed) popup.hidePopover();
  return (missed.length > 0 && !target.closest("[popover]")) || target.matches("dialog");
}

function intercept(name, listener) {
  addEventListener(name, listener, { capture: true });
}

// A key, a script or a screen reader may click with no touch before it.
const isSwallowed = (event) => swallows && event.detail > 0 && (isDown || event.timeStamp - liftedAt < MILLISECONDS_UNTIL_CLICK);

requestAnimationFrame(() => (shownAt = now()));
for (const name of ["table:changed", "race:stage"]) intercept(name, () => (shownAt = now()));

intercept("pointerdown", (event) => {
  const { clientX, clientY, timeStamp, target } = event;
  const tap = { clientX, clientY, at: timeStamp, repeater: repeaterOf(target) };
  isDown = true;
  present = null;
  swallows = isBlind(tap);
  if (!swallows) {
    swallows = closesPopups(event);
    last = present = swallows ? { ...tap, repeater: null } : target.closest(CONTROLS) && !target.matches(TEXT_FIELDS) ? tap : {};
  }
  if (swallows) event.stopPropagation();
});

for (const name of ["pointerup", "pointercancel"]) {
  intercept(name, (event) => {
    isDown = false;
    liftedAt = event.timeStamp;
    if (present) last = name === "pointerup" ? { ...present, at: liftedAt } : {}; // A scroll is no tap.
  });
}

// This is what would focus a field, or open a list.
intercept("mousedown", (event) => isSwallowed(event) && event.preventDefault());

intercept("click", (event) => {
  if (isSwallowed(event)) {
    event.preventDefault();
    event.stopPropagation();
  } else if (event.detail && event.target.closest("a, button")) {
    remember("last tap", { clientX: event.clientX, clientY: event.clientY });
  }
});

// A key that is held down presses a button once.
intercept("keydown", (event) => {
  if (event.repeat && event.key === "Enter" && !event.target.matches("textarea")) event.preventDefault();
});

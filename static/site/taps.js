// Taps that must press nothing: one that only closes a menu, and the second half of a double tap on a button.

const DOUBLE_TAP = { milliseconds: 300, pixels: 24 };
const MILLISECONDS_UNTIL_CLICK = 500;

let isDown = false;
let liftedAt = 0;
let swallows = false;
let lastPress = null;

export function isDoubleTap(first, second, pixels = DOUBLE_TAP.pixels) {
  if (!first || second.timeStamp - first.timeStamp >= DOUBLE_TAP.milliseconds) return false;
  return Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY) < pixels;
}

/** The click that the present touch is about to make will do nothing. */
export function swallowClick() {
  swallows = true;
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

intercept("pointerdown", (event) => {
  isDown = true;
  swallows = isDoubleTap(lastPress, event) || closesPopups(event);
  if (swallows) event.stopPropagation();
  else lastPress = null;
});

for (const name of ["pointerup", "pointercancel"]) {
  intercept(name, (event) => {
    isDown = false;
    liftedAt = event.timeStamp;
  });
}

// This is what would focus a field, or open a list.
intercept("mousedown", (event) => isSwallowed(event) && event.preventDefault());

intercept("click", (event) => {
  if (isSwallowed(event)) {
    event.preventDefault();
    event.stopPropagation();
    return;
  }
  const button = event.target.closest("button:not([data-repeats], .card, .place, .stock)");
  if (event.detail && button?.form && button.type === "submit") lastPress = event;
});

// A key that is held down presses a button once.
intercept("keydown", (event) => {
  if (event.repeat && event.key === "Enter" && !event.target.matches("textarea")) event.preventDefault();
});

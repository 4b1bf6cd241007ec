// The site's one rule for taps: a tap acts only on what the player could have seen. It touches no page.
//
// Nobody has seen what showed only a moment ago. And the second half of a double tap was aimed before the first
// had done anything. taps.js holds links and buttons to this, and table/hand.js the cards.

const MILLISECONDS = { toSee: 250, doubleTap: 500 };

/** The present moment, on the clock of the events' time stamps. */
export const now = () => new Event("now").timeStamp;

export const couldSee = (shownAt, tappedAt) => tappedAt - shownAt > MILLISECONDS.toSee;

/** Whether a second tap came so soon that it may have been on its way with the first. */
export const followsClosely = (firstAt, secondAt) => secondAt - firstAt < MILLISECONDS.doubleTap;

export const distance = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);

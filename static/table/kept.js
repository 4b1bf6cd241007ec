// Keeps a table's queue for the next page. While the table is in sight the queue is its tab's alone, or two tabs
// would both send it. Out of sight a phone may end the page without a word, so then any tab may take it over.

import { recall, remember } from "../site/memory.js";
import { now } from "../site/seen.js";
import { page } from "./pieces.js";

const [THIS_TAB, ANY_TAB] = ["sessionStorage", "localStorage"];

let isOnOffer = false;

/** Gives what was there before. */
function exchange(storage, entries = []) {
  const { [page]: before = [], ...others } = recall("waiting", storage);
  if (before.length || entries.length) remember("waiting", entries.length ? { ...others, [page]: entries } : others, storage);
  return before;
}

export function keep(entries) {
  const leftAt = now(); // The next page's clock starts at nought.
  const timed = ({ gesture, ...entry }) => ({ ...entry, gesture: gesture && { ...gesture, at: gesture.at - leftAt } });
  exchange(isOnOffer ? ANY_TAB : THIS_TAB, entries.map(timed));
  isOnOffer &&= entries.length > 0;
}

export function offer() {
  const entries = exchange(THIS_TAB);
  if (!entries.length) return;
  exchange(ANY_TAB, entries);
  isOnOffer = true;
}

export const wasTakenOver = () => isOnOffer && !recall("waiting", ANY_TAB)[page];

export function endOffer() {
  if (isOnOffer) exchange(ANY_TAB);
  isOnOffer = false;
}

export function takeOver() {
  // A queue that was never offered is that of a page that crashed, or of the tab that this one is a copy of.
  const own = exchange(THIS_TAB).map((entry) => ({ ...entry, wasRepeated: true }));
  return own.length ? own : exchange(ANY_TAB);
}

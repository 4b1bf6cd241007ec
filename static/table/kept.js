// Keeps a table's queue for the next page. While the table is open the queue is its tab's alone, or two tabs
// would both send it. Once the table is left, any tab may take it over.

import { recall, remember } from "../site/memory.js";
import { now } from "../site/seen.js";
import { page } from "./pieces.js";

const [THIS_TAB, ANY_TAB] = ["sessionStorage", "localStorage"];

/** Gives what was there before. */
function exchange(storage, entries = []) {
  const { [page]: before = [], ...others } = recall("waiting", storage);
  if (before.length || entries.length) remember("waiting", entries.length ? { ...others, [page]: entries } : others, storage);
  return before;
}

export function keep(entries) {
  const leftAt = now(); // The next page's clock starts at nought.
  const timed = ({ gesture, ...entry }) => ({ ...entry, gesture: gesture && { ...gesture, at: gesture.at - leftAt } });
  exchange(THIS_TAB, entries.map(timed));
}

export function handOver() {
  const entries = exchange(THIS_TAB);
  if (entries.length) exchange(ANY_TAB, entries);
}

export function takeOver() {
  // A queue that was never handed over is that of a page that crashed, or of the tab that this one is a copy of.
  const own = exchange(THIS_TAB).map((entry) => ({ ...entry, wasRepeated: true }));
  return own.length ? own : exchange(ANY_TAB);
}

// The one queue for all that a player does at the table. It outlives a bad link, and a reload.
//
// An entry is a request, or a gesture that can be understood only on a table that has yet to arrive.
// Each has a label. It leaves the queue when it is answered, or with a word to the player.

import { glide, snapshot } from "../play/motion.js";
import { recall, remember } from "../site/memory.js";
import { toast } from "../site/toast.js";
import { ask } from "./ask.js";
import { family } from "./family.js";
import { deliver, seal } from "./link.js";
import { felt, form, page } from "./pieces.js";

const MILLISECONDS_UNTIL_ROW_CLOSES = 70;
const MOST_LABELS_SHOWN = 4;

// The server may have had the first of these already.
let queue = (recall("waiting")[page] ?? []).map((entry) => ({ ...entry, isLate: true, wasRepeated: Boolean(entry.fields?.press) }));
let underWay = null; // Withdraws the request at the head of the queue.
let readGesture = null;
let isWorking = false;

const changesTable = (entry) => entry.changesTable || entry.gesture;
const gameId = () => document.getElementById("game-id").value;
/** What has been sent names its game, and so the server judges it, with all that follows it. */
const isOfAnotherGame = (entry) => !queue[0].fields?.press && entry.game && entry.game !== gameId();
const announce = (name) => form.dispatchEvent(new Event(`table:${name}`));

export const pendingMoves = () => queue.filter((entry) => entry.move && !entry.warning).map((entry) => entry.move);
export const waitingGestures = () => queue.map((entry) => entry.gesture).filter(Boolean);
export const isWaiting = (isLike) => queue.some(isLike);

/** Whether the table on screen is about to change, so that its listed moves cannot be trusted. */
export const isBehind = () => queue.some(changesTable);

export function enqueue(entry) {
  if (changesTable(entry)) {
    // A player who moves on has stopped waiting for the solver.
    if (queue[0]?.asksSolver) underWay?.abort();
    queue = queue.filter((other) => !other.asksSolver);
  }
  queue.push(entry);
  work();
  save();
  if (entry.move) showSoon(entry);
}

/** Fetches the table afresh. */
export function look() {
  if (!queue.length) enqueue({ address: form.dataset.look, fields: {}, changesTable: true });
}

/** Begins with whatever an earlier page left. `read` acts on a gesture once the table has caught up. */
export function start(read) {
  readGesture = read;
  // During a reload the old page plays on, and may have had an answer that is newer than this page.
  const { address, at } = recall("last answer");
  if (address === page && at >= performance.timeOrigin) look();
  if (queue.some(isOfAnotherGame)) {
    dropAll(queue, "This is a new game.");
    save();
  }
  if (!queue.length) return;
  showPending();
  work();
}

export function showPending(seen = snapshot(felt())) {
  const moves = pendingMoves();
  const holds = new Map(moves.length ? family.holds(moves, queue.some((entry) => entry.isLate)) : []);
  for (const card of felt().querySelectorAll(".card")) {
    card.classList.toggle("pending", holds.get(card)?.depth > 0);
    card.classList.toggle("leaving", Boolean(holds.get(card)?.leaves));
  }
  felt().querySelector(".stock")?.classList.toggle("pending", moves.includes("deal"));
  glide(felt(), seen, holds);
}

function showSoon(entry) {
  const show = () => queue.includes(entry) && showPending();
  show();
  // A quick answer closes the row itself. Without one it closes now, rather than later under the finger.
  setTimeout(() => {
    entry.isLate = true;
    show();
  }, MILLISECONDS_UNTIL_ROW_CLOSES);
}

function save() {
  const { [page]: saved, ...others } = recall("waiting");
  const ours = queue.filter(changesTable).map((entry) => ({ ...entry, game: gameId() }));
  if (saved || ours.length) remember("waiting", ours.length ? { ...others, [page]: ours } : others);
  form.classList.toggle("behind", ours.length > 0);
}

async function work() {
  if (isWorking || !readGesture) return;
  isWorking = true;
  try {
    while (queue.length) {
      const [next] = queue;
      if (next.gesture) understand(next);
      else if (next.warning) await confirm(next);
      else await send(next);
      save();
    }
  } finally {
    isWorking = false;
  }
}

/** While a gesture is read the queue is empty, as it would have been on a fast link. */
function understand(entry) {
  const later = queue.slice(1);
  queue = [];
  const wasUnderstood = readGesture(entry.gesture);
  queue.push(...later);
  if (!wasUnderstood) dropAll([entry, ...later]);
  else if (pendingMoves().length) showPending();
  announce("waiting");
}

async function confirm(request) {
  const isSure = await ask(request.warning.question, request.warning.yes);
  request.warning = null;
  if (isSure) showSoon(request);
  else dropAll(queue.slice(1));
}

async function send(request) {
  if (!request.fields.press) seal(request);
  save();
  underWay = new AbortController();
  let seen = null;
  const answer = await deliver(request, {
    signal: underWay.signal,
    beforeSwap(table) {
      seen = snapshot(felt());
      remember("last answer", { address: page, at: Date.now() });
      settle(request, table.status);
      announce("changing");
    },
    afterSwap() {
      showPending(seen);
      announce("changed");
    },
  });
  if (answer?.message) giveUp(request, answer);
  else queue = queue.filter((entry) => entry !== request);
}

/** After a refusal, whatever was planned to follow would be a guess. */
function settle(request, status) {
  const later = queue.filter((entry) => entry !== request);
  const isStale = status === 409 || status === 404;
  queue = isStale || (status >= 400 && request.changesTable) ? [] : later;
  if (isStale) sayNotTaken([request, ...later], "", request.wasRepeated);
  else if (later.length && !queue.length) sayNotTaken([request, ...later]);
}

function giveUp(request, { status, message }) {
  if (!request.changesTable) {
    queue = queue.filter((entry) => entry !== request);
    toast(message);
    return;
  }
  dropAll(queue, message, request.wasRepeated);
  if (status === 500 && request.label) look();
}

function dropAll(entries, cause = "", isInDoubt = false) {
  queue = [];
  showPending();
  announce("waiting");
  sayNotTaken(entries, cause, isInDoubt);
}

/** There is doubt when an earlier try, whose answer was lost, may have been taken. */
function sayNotTaken(entries, cause = "", isInDoubt = false) {
  const labels = entries.filter(changesTable).map((entry) => entry.label).filter(Boolean);
  if (!labels.length) return;
  const more = labels.length > MOST_LABELS_SHOWN ? `; and ${labels.length - MOST_LABELS_SHOWN} more` : "";
  const list = labels.slice(0, MOST_LABELS_SHOWN).join("; ") + more;
  toast(`${cause} ${isInDoubt ? "Perhaps not" : "Not"} taken: ${list}.`.trim());
}

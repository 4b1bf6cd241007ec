// Sends the queue's requests one at a time, and keeps them through a bad connection and a reload.
//
// A request leaves the queue when it is answered. If it is dropped, the player is told of it by its label.

import { snapshot } from "../play/motion.js";
import { recall, remember } from "../site/memory.js";
import { now } from "../site/seen.js";
import { toast } from "../site/toast.js";
import { words } from "../site/words.js";
import { ask } from "./ask.js";
import { STOCK } from "./hand.js";
import { endOffer, keep, offer, takeOver, wasTakenOver } from "./kept.js";
import { labelOfTap } from "./labels.js";
import { deliver, freeze, sayMeanwhile } from "./link.js";
import { queue } from "./moves.js";
import { dismissRefusal } from "./notes.js";
import { draw, drawSoon } from "./pending.js";
import { announce, felt, form, gameId, nameOf, page, versionOf } from "./pieces.js";

const MILLISECONDS = { quickAnswer: 50, untilRowCloses: 70 };
const MOST_LABELS_SHOWN = 4;

let underWay = null; // Withdraws the request at the head of the queue.
let isWorking = false;
let isConnectionQuick = false;
let isLeaving = false; // An answer has sent us to another page.

/** When a late answer last came to a table at rest, and how the table had looked. */
export let lateAnswer = null;

const mattersLater = (entry) => entry.changesTable || entry.gesture;

export function make(gesture) {
  dismissRefusal();
  enqueue({ gesture: { at: now(), ...gesture }, label: gesture.piece && !gesture.isRepeat && gesture.kind !== "lift" ? labelOfTap(gesture.piece) : "" });
}

export function letGo() {
  if (queue.hand.held || queue.entries.some((entry) => entry.gesture)) make({ kind: "let go" });
  else dismissRefusal();
}

export function enqueue(entry) {
  if (isLeaving) return;
  queue.add(entry);
  proceed();
  if (!queue.isBehind) return draw();
  if (!isConnectionQuick) drawSoon(); // On a quick connection, drawing a guess would only delay the answer.
  // A quick answer closes the row itself. Without one it closes now, rather than later under the finger.
  const last = queue.entries.at(-1);
  setTimeout(() => {
    last.isLate = true;
    if (queue.entries.includes(last)) draw();
  }, MILLISECONDS.untilRowCloses);
}

/** Fetches the table afresh, in case the game has gone on elsewhere. */
export function look() {
  if (form.dataset.look && !queue.entries.length) enqueue({ address: form.dataset.look, fields: {}, changesTable: true, isLook: true });
}

/** Resumes the queue that an earlier page left. The server may already have had its first request. */
export function start() {
  const picked = felt().querySelector(".card.selected"); // By a tap that came before the scripts did.
  if (picked) queue.hand = { held: nameOf(picked) };
  const left = takeOver();
  queue.entries = left.map((entry) => ({ ...entry, isLate: true, wasRepeated: entry.wasRepeated || Boolean(entry.fields?.press) }));
  // During a reload the old page plays on, and may have had an answer that is newer than this page.
  const { address, at } = recall("last answer");
  if (address === page && at >= performance.timeOrigin) look();
  if (!left.length) return;
  // Drop what was meant for another game. If the first request was sent already, the server decides instead.
  if (!left[0].fields?.press && left.some(({ game }) => game && game !== gameId())) dropAll(queue.entries, words("new-game"));
  queue.readOn();
  proceed();
  draw();
}

function takeBack() {
  // If another page has sent this one's queue meanwhile, none of it may be sent again.
  if (wasTakenOver()) {
    queue.clear();
    underWay?.abort();
  }
  endOffer();
  save();
  draw();
}

addEventListener("pagehide", offer);
addEventListener("storage", () => wasTakenOver() && takeBack());
document.addEventListener("visibilitychange", () => (document.hidden ? offer() : takeBack()));

// Back brings the page as it was left.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  isLeaving = false;
  takeBack();
  look();
});

function proceed() {
  // A player who moves on has stopped waiting for the solver.
  const lastChange = queue.entries.findLastIndex((entry) => entry.changesTable);
  if (lastChange > 0 && queue.entries[0].asksSolver) underWay?.abort();
  queue.entries = queue.entries.filter((entry, index) => !entry.asksSolver || index >= lastChange);
  work();
  save();
}

function save() {
  const ours = queue.entries.filter(mattersLater).map((entry) => ({ ...entry, game: gameId() }));
  keep(ours);
  form.classList.toggle("behind", ours.length > 0);
  sayMeanwhile(queue.entries.find((entry) => entry.meanwhile)?.meanwhile ?? "");
}

async function work() {
  if (isWorking) return;
  isWorking = true;
  try {
    while (queue.entries.length) {
      const [next] = queue.entries;
      await (next.warning ? confirm(next) : send(next));
      proceed();
    }
  } finally {
    isWorking = false;
  }
}

async function confirm(request) {
  const isSure = await ask(request.warning.question, request.warning.yes);
  request.warning = null;
  if (isSure) drawSoon();
  else dropAll(queue.entries.slice(1));
}

async function send(request) {
  if (!request.fields.press) freeze(request);
  save();
  underWay = new AbortController();
  const sentAt = performance.now();
  let seen = null;
  const answer = await deliver(request, {
    signal: underWay.signal,
    // An unchanged table keeps its hint, and its picked card.
    isNews: ({ text }) => !request.isLook || versionOf(new DOMParser().parseFromString(text, "text/html")) !== versionOf(document),
    beforeSwap() {
      isConnectionQuick = performance.now() - sentAt < MILLISECONDS.quickAnswer;
      seen = snapshot(felt());
      lateAnswer = request.isLate && seen.isAtRest ? { at: now(), seen } : null;
      announce("changing");
    },
    afterSwap({ status }) {
      announce("changed");
      settle(request, status, seen);
      draw(seen);
      announce("shown");
      remember("last answer", { address: page, at: Date.now() });
    },
  });
  if (!queue.entries.includes(request)) return;
  if (answer?.message) return giveUp(request, answer);
  if (answer?.headers.has("hx-redirect")) {
    isLeaving = Boolean(request.changesTable);
    queue.entries = [];
    return;
  }
  queue.finish(request);
  draw();
}

/** When the table is not the one that was expected, whatever was planned to follow would be a guess. */
function settle(request, status, seen) {
  const isStale = status === 409 || status === 404;
  if (!isStale && !request.isLook && (status < 400 || !request.changesTable)) {
    const dealt = request.move === STOCK ? [...felt().querySelectorAll(".card[id]")].filter(({ id }) => !seen.cards.has(id)) : [];
    return queue.finish(request, { at: now(), dealt: dealt.map(nameOf) });
  }
  const cause = document.querySelector("#note.refusal")?.textContent.trim() ?? ""; // The toast will cover it.
  if (isStale || queue.entries.length > 1) sayNotTaken(queue.entries, cause, isStale && request.wasRepeated);
  queue.clear();
}

function giveUp(request, { status, message }) {
  if (request.changesTable) dropAll(queue.entries, message, request.wasRepeated);
  else {
    queue.finish(request);
    toast(message);
  }
  if (status === 500 && request.changesTable && request.label) look();
}

function dropAll(entries, cause = "", isInDoubt = false) {
  queue.clear();
  draw();
  sayNotTaken(entries, cause, isInDoubt);
}

/** There is doubt when an earlier try, whose answer was lost, may have been taken. */
function sayNotTaken(entries, cause = "", isInDoubt = false) {
  const labels = entries.filter(mattersLater).map((entry) => entry.label).filter(Boolean);
  if (!labels.length) return cause && toast(cause);
  const moves = labels.slice(0, MOST_LABELS_SHOWN);
  const notTaken = isInDoubt ? words("perhaps-not-taken", { moves }) : words("not-taken", { moves });
  toast([cause, notTaken, labels.length > MOST_LABELS_SHOWN && words("more-not-taken")].filter(Boolean).join(" "));
}

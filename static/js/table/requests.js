// Sends moves in order through htmx, shows them as pending meanwhile, and recovers when the link fails.

import htmx from "../../vendor/htmx/htmx-4.0.1.esm.min.js";
import { glide, snapshot } from "../motion.js";
import { toast } from "../toast.js";
import { family } from "./family.js";
import { felt, form } from "./pieces.js";

const MILLISECONDS = { untilRowCloses: 70, untilSlow: 1500, untilLost: 8000, betweenRetries: 2000 };
const OFFLINE = "No connection. Your game is safe, and goes on when you are back online.";

let unanswered = []; // The htmx contexts of requests that are queued or on their way.
let before = null;
let retryTimer = null;

const isOurs = (ctx) => ctx?.target?.id === "table";
export const pendingMoves = () => unanswered.map((ctx) => ctx.pendingMove).filter(Boolean);

/** Whether the table on screen is about to change, so that its listed moves cannot be trusted. */
export const isBehind = () => unanswered.some((ctx) => ctx.changesTable);

export function play(move) {
  post({ values: { move }, pendingMove: move, changesTable: true });
}

/** Sends a move that is not listed, for the server to say why. */
export function askWhyNot(move) {
  post({ values: { move } });
}

export function showPending(seen = snapshot(felt())) {
  const moves = pendingMoves();
  const holds = new Map(moves.length ? family.holds(moves, unanswered.some((ctx) => ctx.isLate)) : []);
  for (const card of felt().querySelectorAll(".card")) card.classList.toggle("pending", holds.get(card)?.depth > 0);
  felt().querySelector(".stock")?.classList.toggle("pending", pendingMoves().includes("deal"));
  glide(felt(), seen, holds);
}

function post(options, address = form.action) {
  htmx.ajax("post", address, { source: form, ...options });
}

function refresh() {
  if (!unanswered.length) post({}, form.dataset.look);
}

function fail(message, { retry }) {
  unanswered = [];
  showPending();
  toast(message, { stays: retry });
  clearTimeout(retryTimer);
  if (retry) retryTimer = setTimeout(refresh, MILLISECONDS.betweenRetries);
}

function on(name, listener) {
  document.addEventListener(`htmx:${name}`, (event) => isOurs(event.detail.ctx) && listener(event.detail.ctx, event));
}

on("config:request", (ctx) => {
  const { submitter } = ctx.request;
  if (submitter?.hasAttribute("formaction")) ctx.request.action = submitter.formAction;
  if (submitter?.name === "move") ctx.pendingMove = submitter.value;
  ctx.changesTable ||= submitter?.matches('[name="move"], [data-changes-table]');
  ctx.asksSolver = submitter?.matches("[data-asks-solver]");
  if (!ctx.asksSolver) ctx.request.timeout = MILLISECONDS.untilLost;
  if (ctx.changesTable) {
    // A player who moves on has stopped waiting for the solver.
    for (const other of unanswered) if (other.asksSolver) other.request.abort();
    unanswered = unanswered.filter((other) => !other.asksSolver);
  }
  unanswered.push(ctx);
  if (!ctx.pendingMove) return;
  const show = () => unanswered.includes(ctx) && showPending();
  requestAnimationFrame(show); // By then the request has left.
  // A quick answer closes the row itself. Without one it closes now, rather than later under the finger.
  setTimeout(() => {
    ctx.isLate = true;
    show();
  }, MILLISECONDS.untilRowCloses);
});

on("before:request", (ctx, event) => {
  // A refusal or a failure empties the list: moves planned after that one would be guesses.
  if (!unanswered.includes(ctx)) return event.preventDefault();
  // A queued request leaves with the revision that the answer before it brought.
  for (const field of ["game", "revision"]) ctx.request.body.set(field, form.elements[field].value);
  if (retryTimer) return;
  const patience = ctx.asksSolver ? "The solver is thinking…" : "Still trying…";
  ctx.slowTimer = setTimeout(() => (ctx.hideToast = toast(patience, { stays: true })), MILLISECONDS.untilSlow);
});

on("after:request", (ctx, event) => {
  const { status, headers } = ctx.response;
  if (ctx.hx.redirect) unanswered = [];
  if (ctx.hx.redirect || (status < 500 && headers.get("content-type")?.startsWith("text/html"))) return;
  event.preventDefault();
  const isOurMessage = ctx.hx.reswap === "none";
  const trouble = isOurMessage ? ctx.text : "The server is not answering. Your game is safe, and we will keep trying.";
  fail(trouble, { retry: status >= 500 && !ctx.asksSolver });
});

on("error", () => fail(OFFLINE, { retry: true }));

on("before:swap", (ctx) => {
  const upsetsPlans = ctx.response.status === 409 || (ctx.response.status >= 400 && ctx.changesTable);
  unanswered = upsetsPlans ? [] : unanswered.filter((other) => other !== ctx);
  before = snapshot(felt());
  form.dispatchEvent(new Event("table:changing"));
});

on("after:swap", () => {
  if (retryTimer) toast("Back online. Carry on from this position.");
  clearTimeout(retryTimer);
  retryTimer = null;
  showPending(before);
  form.dispatchEvent(new Event("table:changed"));
});

on("finally:request", (ctx) => {
  clearTimeout(ctx.slowTimer);
  ctx.hideToast?.();
});

// The game may have gone on elsewhere while this page was out of sight.
addEventListener("online", refresh);
addEventListener("pageshow", ({ persisted }) => persisted && refresh());

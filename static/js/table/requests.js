// Sends moves in order through htmx, shows them as pending meanwhile, and recovers when the link fails.

import htmx from "../../vendor/htmx/htmx-4.0.1.esm.min.js";
import { glide, snapshot } from "../motion.js";
import { toast } from "../toast.js";
import { felt, form, pathsOf } from "./board.js";

const RETRY_MILLISECONDS = 2000;
const NO_LINK = "No connection. Your game is safe, and will go on when the link is back.";

let unanswered = []; // The htmx contexts of requests that are queued or on their way.
let before = null;
let retryTimer = null;

const pendingMoves = () => unanswered.map((ctx) => ctx.pendingMove).filter(Boolean);
const isOurs = (ctx) => ctx?.target?.id === "table";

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
  const holds = pendingMoves().flatMap(pathsOf);
  const marked = new Set(holds.map(([card]) => card));
  if (pendingMoves().includes("deal")) marked.add(document.getElementById("stock"));
  for (const piece of felt().querySelectorAll(".card, .stock")) piece.classList.toggle("pending", marked.has(piece));
  for (const control of form.querySelectorAll(".controls button")) {
    control.classList.toggle("thinking", unanswered.some((ctx) => ctx.request.submitter === control));
  }
  glide(felt(), seen, holds);
}

function post(options) {
  htmx.ajax("post", form.action, { source: form, ...options });
}

function refresh() {
  if (!unanswered.length) post({ values: { do: "show" } });
}

function fail(message, { retry }) {
  unanswered = [];
  showPending();
  toast(message, { stays: retry });
  clearTimeout(retryTimer);
  if (retry) retryTimer = setTimeout(refresh, RETRY_MILLISECONDS);
}

function on(name, listener) {
  document.addEventListener(`htmx:${name}`, (event) => isOurs(event.detail.ctx) && listener(event.detail.ctx, event));
}

on("config:request", (ctx) => {
  const { submitter } = ctx.request;
  if (submitter?.name === "move") ctx.pendingMove = submitter.value;
  ctx.changesTable ||= submitter?.matches('[name="move"], [name="rewind"], [data-changes-table]');
  unanswered.push(ctx);
  showPending();
});

on("before:request", (ctx, event) => {
  // A refusal or a failure empties the list: moves planned after that one would be guesses.
  if (!unanswered.includes(ctx)) return event.preventDefault();
  // A queued request leaves with the revision that the answer before it brought.
  for (const field of ["game", "revision"]) ctx.request.body.set(field, form.elements[field].value);
});

on("after:request", (ctx, event) => {
  const { status, headers } = ctx.response;
  if (ctx.hx.redirect) unanswered = [];
  if (ctx.hx.redirect || (status < 500 && headers.get("content-type")?.startsWith("text/html"))) return;
  event.preventDefault();
  const isOurMessage = ctx.hx.reswap === "none";
  fail(isOurMessage ? ctx.text : NO_LINK, { retry: status >= 500 });
});

on("error", () => fail(NO_LINK, { retry: true }));

on("before:swap", (ctx) => {
  unanswered = ctx.response.status < 400 ? unanswered.filter((other) => other !== ctx) : [];
  before = snapshot(felt());
  form.dispatchEvent(new Event("table:changing"));
});

on("after:swap", () => {
  if (retryTimer) toast("Ready again. This is the table as the server has it.");
  clearTimeout(retryTimer);
  retryTimer = null;
  showPending(before);
  form.dispatchEvent(new Event("table:changed"));
});

// The game may have gone on elsewhere while this page was out of sight.
addEventListener("online", refresh);
addEventListener("pageshow", ({ persisted }) => persisted && refresh());

// Takes one request to the server through htmx, however many tries that needs, and says how the connection is doing.

import htmx from "../site/fragments.js";
import { insist } from "../site/insist.js";
import { toast } from "../site/toast.js";
import { words } from "../site/words.js";
import { form } from "./pieces.js";

const MILLISECONDS = { untilSlow: 1500, forTheSolver: 70_000 };
const TRIES_AFTER_OUR_OWN_FAULT = 2;

const wait = { trouble: "", meanwhile: "", hide: null };

function report(news) {
  const { trouble, meanwhile } = Object.assign(wait, news);
  wait.hide?.();
  wait.hide = trouble ? toast(`${trouble} ${meanwhile}`.trim(), { stays: true }) : null;
}

/** What else the player must know for as long as the connection keeps them waiting. */
export function sayMeanwhile(meanwhile) {
  if (meanwhile !== wait.meanwhile) report({ meanwhile });
}

/** Whether the answer is only a message, and not a table or a page to go to. */
const isMessage = ({ headers }) => headers.get("hx-reswap") === "none";

function settles(answer, request, failures) {
  if (!answer) return false;
  if (!isMessage(answer)) return true;
  if (answer.status === 500) return failures >= TRIES_AFTER_OUR_OWN_FAULT;
  return answer.status < 500 || request.asksSolver;
}

/** Fixes what the request says, so that every try is the same press against the same revision. */
export function freeze(request) {
  const digits = [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0"));
  request.fields = { ...Object.fromEntries(new FormData(form)), ...request.fields, press: digits.join("") };
}

/**
 * Gives the answer, or null if `signal` withdrew the request. An answer that is no table has a `message`.
 * If it `isNews`, it goes into the page, between `beforeSwap` and `afterSwap`.
 */
export async function deliver(request, { signal, isNews, beforeSwap, afterSwap }) {
  let answer = null;
  const patience = request.asksSolver ? words("thinking") : words("slow");
  const slowTimer = setTimeout(() => wait.trouble || report({ trouble: patience }), MILLISECONDS.untilSlow);

  function isFinal(reply, failures) {
    if (settles(reply, request, failures)) return true;
    request.wasRepeated = true;
    // A single failure is retried too quickly to be worth a message.
    const trouble = navigator.onLine ? words("no-answer") : words("offline");
    if (failures === 1) report({ trouble });
    return false;
  }

  async function fetch(address, init) {
    answer = await insist(address, { ...init, signal }, isFinal, request.asksSolver ? MILLISECONDS.forTheSolver : undefined);
    if (isMessage(answer)) answer.message = answer.text;
    else if (!isNews(answer)) answer.headers = new Headers([...answer.headers, ["hx-reswap", "none"]]);
    return new Response(answer.text, answer);
  }

  await htmx.ajax(form.method, request.address ?? form.action, {
    source: form,
    values: request.fields,
    fetch,
    onSwap: { before: beforeSwap, after: () => afterSwap(answer) },
  });
  clearTimeout(slowTimer);
  report({ trouble: "" });
  return answer;
}

for (const moment of ["before", "after"]) {
  form.addEventListener(`htmx:${moment}:swap`, ({ detail: { ctx } }) => ctx.swap !== "none" && ctx.onSwap?.[moment]());
}

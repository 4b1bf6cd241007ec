// A race's own page: its buttons outlast a bad link, it counts down, and it leads to the cards and to the rematch.

import { insist } from "../site/insist.js";
import { toast } from "../site/toast.js";
import { hurry, live, watch } from "./live.js";

const MILLISECONDS_A_TICK = 100;

let isSending = false;
let ticking = null;

async function send(form) {
  if (isSending) return;
  isSending = true;
  const hideToast = toast("One moment…", { stays: true });
  const request = { method: "POST", body: new URLSearchParams(new FormData(form)), headers: { "HX-Request": "true" } };
  const answer = await insist(form.action, request, (reply) => reply && reply.status <= 500);
  hideToast();
  const next = answer.headers.get("hx-redirect");
  if (next && next !== location.pathname) return location.assign(next);
  isSending = false;
  if (!next) toast(answer.text);
  else if (form.id === "naming") form.remove();
  hurry();
}

/** The server says how long is left, so the device's own time of day plays no part. */
function countDown() {
  clearInterval(ticking);
  const figure = document.getElementById("countdown");
  if (!figure) return;
  const end = performance.now() + Number(figure.dataset.milliseconds);
  ticking = setInterval(() => {
    const seconds = Math.ceil((end - performance.now()) / 1000);
    figure.textContent = seconds > 0 ? seconds : "Go!";
    if (seconds <= 0) hurry();
  }, MILLISECONDS_A_TICK);
}

live.addEventListener("submit", (event) => {
  event.preventDefault();
  send(event.target);
});

live.addEventListener("race:stage", ({ detail: { before } }) => {
  const { stage } = live.dataset;
  countDown();
  if (stage === "playing") location.replace(document.getElementById("to-table").href);
  // Only those who are looking on come along. One who has left would keep the others waiting for the deadline.
  else if (stage === "over rematch" && before === "over") send(document.getElementById("rematch"));
  else if (document.activeElement === document.body) live.querySelector("h1").focus({ preventScroll: true });
});

live.addEventListener("race:gone", () => location.reload());
// A page that Back brings out of the cache starts afresh, and so does not lead to the rematch again.
addEventListener("pageshow", ({ persisted }) => {
  isSending = false;
  if (persisted) live.dataset.stage = "";
});

countDown();
watch();

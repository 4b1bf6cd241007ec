// A race's own page. It retries on a bad connection, counts down, and leads to the cards and to the rematch.

import { insist } from "../site/insist.js";
import { toast } from "../site/toast.js";
import { words } from "../site/words.js";
import { hurry, live, watch } from "./live.js";

const MILLISECONDS_A_TICK = 100;

let isSending = false;
let ticking = null;

async function send(form, button) {
  if (isSending) return;
  isSending = true;
  const hideToast = toast(words("one-moment"), { stays: true });
  const body = new URLSearchParams(new FormData(form));
  if (button?.name) body.set(button.name, button.value);
  const request = { method: "POST", body, headers: { "HX-Request": "true" } };
  const answer = await insist(button?.getAttribute("formaction") ?? form.action, request, (reply) => reply && reply.status <= 500);
  hideToast();
  const next = answer.headers.get("hx-redirect");
  if (next && next !== location.pathname) return location.replace(next); // Back would only lead here again.
  isSending = false;
  if (!next) toast(answer.text);
  else if (button?.id === "save-name" && body.get("player_name").trim()) form.replaceChildren(...form.querySelectorAll("[type=hidden]"));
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
    figure.textContent = seconds > 0 ? seconds.toLocaleString(document.documentElement.lang) : words("go");
    if (seconds <= 0) hurry();
  }, MILLISECONDS_A_TICK);
}

live.addEventListener("submit", (event) => {
  event.preventDefault();
  send(event.target, event.submitter);
});

live.addEventListener("race:stage", () => {
  countDown();
  // The server knows where the race is now: at this player's table, or in its latest rematch.
  if (["playing", "rematch"].includes(live.dataset.stage)) location.reload();
  else if (document.activeElement === document.body) live.querySelector("h1").focus({ preventScroll: true });
});

live.addEventListener("race:gone", () => location.reload());
// A page that Back brings out of the cache starts afresh.
addEventListener("pageshow", ({ persisted }) => {
  isSending = false;
  if (persisted) live.dataset.stage = "";
});

// Not every browser acts on `rel=prefetch`. A file that fails here is fetched again by the table.
for (const { content } of document.getElementsByName("table-file")) fetch(content).then((file) => file.blob()).catch(() => {});

countDown();
watch();

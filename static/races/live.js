// Keeps a race's page, its strip or its banner up to date. It asks again and again, and each answer stands alone,
// so a restart, another worker or a sleeping phone needs no special handling.

import { insist } from "../site/insist.js";
import { recall, remember } from "../site/memory.js";
import { OTHER_PLAYER, stamp } from "../site/stamp.js";
import { toast } from "../site/toast.js";
import { words } from "../site/words.js";

const MILLISECONDS = { racing: 700, outOfSight: 2000, idle: 5000, untilIdle: 600_000, patience: 3000, betweenNews: 15_000, glide: 300 };

export const live = document.getElementById("race");

const racers = document.getElementById("racers");
const { title } = document;

let changedAt = performance.now();
let spokenAt = -Infinity;
let hideToast = null;
let wake = () => {};

/** Asks now, rather than at the next turn. */
export const hurry = () => wake();

/** A racer who has seen their cards may look at another page without being led back. */
export const noteAtTable = () => remember("race", { page: live.dataset.page });
export const hasBeenAtTable = () => recall("race").page === live.dataset.page;

function isFinal(answer, failures) {
  const isAnswered = Boolean(answer) && answer.status < 500;
  live.classList.toggle("stale", !isAnswered && failures > 0);
  if (isAnswered) hideToast?.();
  else if (failures === 2 && live.matches(".race")) hideToast = toast(words("race-offline"), { stays: true });
  return isAnswered;
}

/** Racers glide to their new places, and a score that has changed lights up. */
function showRacers(fresh) {
  const rows = () => [...racers.querySelectorAll("[data-seat]")];
  const before = new Map(rows().map((row) => [row.dataset.seat, { box: row.getBoundingClientRect(), ...row.dataset }]));
  const focused = racers.contains(document.activeElement) && document.activeElement.id;
  racers.replaceChildren(...fresh.childNodes);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const [row, box] of rows().map((each) => [each, each.getBoundingClientRect()])) {
    const was = before.get(row.dataset.seat);
    if (!was) continue;
    row.classList.toggle("changed", was.left !== row.dataset.left);
    const [x, y] = [was.box.x - box.x, was.box.y - box.y];
    if (x || y) row.animate({ translate: [`${x}px ${y}px`, "0 0"] }, { duration: MILLISECONDS.glide, easing: "ease-out" });
  }
}

/** A screen reader hears of a new stage at once, and of other news only now and then. */
function speak(isUrgent) {
  const [voice, { news }] = [document.getElementById("race-news"), live.dataset];
  if (voice.textContent === news || (!isUrgent && performance.now() - spokenAt < MILLISECONDS.betweenNews)) return;
  voice.textContent = news;
  spokenAt = performance.now();
}

function show(text) {
  const fresh = new DOMParser().parseFromString(text, "text/html").getElementById("race");
  const { stage: before, news } = live.dataset;
  Object.assign(live.dataset, fresh.dataset);
  // Each is sent only when its stage is new, so that what is being typed or pressed in it stays.
  for (const part of fresh.querySelectorAll("[data-part]")) document.getElementById(part.id).replaceWith(part);
  showRacers(fresh.querySelector("#racers"));
  changedAt = performance.now();
  if (document.hidden && live.dataset.news && live.dataset.news !== news) document.title = `● ${live.dataset.news}`;
  if (before === live.dataset.stage) return;
  speak(true);
  live.dispatchEvent(new Event("race:stage"));
}

/** Goes on until the race has gone. */
export async function watch(usualTurn = MILLISECONDS.racing) {
  // A page that loads in a hidden tab was opened by a change in the race, so its title says so.
  if (document.hidden) document.title = `● ${live.dataset.news || title}`;
  for (;;) {
    const askedAt = performance.now();
    const { address, stage = "", version = "" } = live.dataset;
    const answer = await insist(`${address}?${new URLSearchParams({ stage, version, as: stamp })}`, {}, isFinal, MILLISECONDS.patience);
    if ([404, OTHER_PLAYER].includes(answer.status)) return live.dispatchEvent(new Event("race:gone"));
    if (answer.status === 200) show(answer.text);
    speak(false);
    const isIdle = askedAt - changedAt > MILLISECONDS.untilIdle;
    const turn = isIdle ? MILLISECONDS.idle : document.hidden ? MILLISECONDS.outOfSight : usualTurn;
    await new Promise((resolve) => {
      wake = resolve;
      setTimeout(resolve, askedAt + turn - performance.now());
    });
  }
}

document.addEventListener("visibilitychange", () => {
  if (!document.hidden) document.title = title;
  hurry();
});

// Counts a strict game's time down, and then fetches its result. The time that counts is the server's.

import { toast } from "../site/toast.js";
import { words } from "../site/words.js";
import { form } from "./pieces.js";
import { look } from "./requests.js";

const SECONDS_OF_WARNING = 60;

let heardAt = Date.now(); // Unlike performance.now(), this goes on while a phone sleeps.
let shown = null;
let hasWarned = false;

form.addEventListener("table:changed", () => ([heardAt, shown] = [Date.now(), null]));

setInterval(() => {
  const clock = document.getElementById("time-left");
  if (!clock) return;
  const seconds = Math.floor((Number(clock.dataset.milliseconds) + heardAt - Date.now()) / 1000);
  if (seconds === shown) return;
  shown = seconds;
  if (seconds < 0) return look();
  clock.textContent = words("time-left", { time: `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}` });
  clock.classList.toggle("refusal", seconds < SECONDS_OF_WARNING);
  if (seconds < SECONDS_OF_WARNING && !hasWarned) {
    hasWarned = true;
    toast(words("last-minute"));
  }
}, 250);

// Keeps the clock going between answers. The time that counts is the server's.

import { words } from "../site/words.js";
import { form } from "./pieces.js";

let heardAt = Date.now(); // Unlike performance.now(), this goes on while a phone sleeps.
let shown = null;

function reading(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const padded = (number) => String(number).padStart(2, "0");
  if (hours >= 24) return words("days-and-hours", { days: Math.floor(hours / 24), hours: hours % 24 });
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
}

form.addEventListener("table:changed", () => ([heardAt, shown] = [Date.now(), null]));

setInterval(() => {
  const clock = document.querySelector("#clock[data-running-from]");
  const time = clock && reading(Number(clock.dataset.runningFrom) + Date.now() - heardAt);
  if (time && time !== shown) clock.textContent = shown = time;
}, 250);

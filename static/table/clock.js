// Keeps the clock going between answers. The time that counts is the server's.

import { form } from "./pieces.js";

let heardAt = Date.now(); // Unlike performance.now(), this goes on while a phone sleeps.
let shown = null;

function words(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const padded = (number) => String(number).padStart(2, "0");
  if (hours >= 24) return `${Math.floor(hours / 24)}d ${hours % 24}h`;
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
}

form.addEventListener("table:changed", () => ([heardAt, shown] = [Date.now(), null]));

setInterval(() => {
  const clock = document.querySelector("#clock[data-running-from]");
  const time = clock && words(Number(clock.dataset.runningFrom) + Date.now() - heardAt);
  if (time && time !== shown) clock.textContent = shown = time;
}, 250);

// Keeps the clock going between answers. The time that counts is the server's.

import { form } from "./pieces.js";

let heardAt = performance.now();

function words(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const padded = (number) => String(number).padStart(2, "0");
  if (hours >= 24) return `${Math.floor(hours / 24)}d ${hours % 24}h`;
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
}

form.addEventListener("table:changed", () => (heardAt = performance.now()));

setInterval(() => {
  const clock = document.querySelector("#clock[data-running-from]");
  if (clock) clock.textContent = words(Number(clock.dataset.runningFrom) + performance.now() - heardAt);
}, 250);

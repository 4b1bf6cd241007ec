// The one script of a page with a playable table. templates/table/playable.html brings it.
//
// The form announces each answer: `table:changing` before it is in the page, `table:changed` once it is,
// `table:marked` whenever the picked and pending cards are marked, and `table:shown` when the cards are on their way.

import { celebrate } from "../play/motion.js";
import { announce, form, status } from "./pieces.js";
import { look, start } from "./requests.js";
import "./sound.js";
import "./clock.js";
import "./controls.js";
import "./keys.js";
import "./pointer.js";

const showResult = () => document.querySelector(".result")?.scrollIntoView({ block: "nearest" });

let lastStatus = status();

form.addEventListener("table:shown", () => {
  const hasJustEnded = lastStatus === "playing" && status() !== "playing";
  lastStatus = status();
  if (!hasJustEnded) return;
  document.getElementById("result-title")?.focus({ preventScroll: true });
  showResult();
  announce("ended");
  if (status() === "won") celebrate();
});

if (status() === "ended") showResult(); // A game that was cut short can leave cards enough to fill the screen.

form.addEventListener("submit", () => document.getElementById("menu").hidePopover());

// Waits until the family's own script has run too.
document.addEventListener("DOMContentLoaded", start);

// This game, and other people's, may have gone on while the page was out of sight.
addEventListener("online", look);
document.addEventListener("visibilitychange", () => {
  if (document.hidden) return;
  look();
  announce("returned");
});

// The page of a game in play.

import { celebrate } from "../play/motion.js";
import { form, status } from "./pieces.js";
import { look, start } from "./requests.js";
import { read } from "./selection.js";
import "./sound.js";
import "./clock.js";
import "./controls.js";
import "./keys.js";
import "./pointer.js";

let lastStatus = status();

form.addEventListener("table:changed", () => {
  const hasJustEnded = lastStatus === "playing" && status() !== "playing";
  lastStatus = status();
  if (!hasJustEnded) return;
  document.getElementById("result-title")?.focus({ preventScroll: true });
  document.querySelector(".result")?.scrollIntoView({ block: "nearest" });
  form.dispatchEvent(new Event("table:ended"));
  if (status() === "won") celebrate();
});

form.addEventListener("submit", () => document.getElementById("menu").hidePopover());

// By then the family's own script has run too.
document.addEventListener("DOMContentLoaded", () => start(read));

// This game, and other people's, may have gone on while the page was out of sight.
addEventListener("online", look);
addEventListener("pageshow", ({ persisted }) => persisted && look());
document.addEventListener("visibilitychange", () => document.hidden || form.dispatchEvent(new Event("table:returned")));

// The page of a game in play.

import { celebrate } from "../motion.js";
import { form } from "./pieces.js";
import "./clock.js";
import "./drag.js";
import "./keys.js";

const status = () => document.getElementById("tally").dataset.status;
let lastStatus = status();

form.addEventListener("table:changed", () => {
  const hasJustEnded = lastStatus === "playing" && status() !== "playing";
  lastStatus = status();
  if (!hasJustEnded) return;
  document.getElementById("result-title")?.focus({ preventScroll: true });
  document.querySelector(".result")?.scrollIntoView({ block: "nearest" });
  if (status() === "won") celebrate();
});

form.addEventListener("submit", () => document.getElementById("menu").hidePopover());

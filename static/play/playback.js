// Steps through a replay. The server has drawn every frame into a <template>.

import { glide, snapshot } from "./motion.js";

const PACE = 900;

const screen = document.getElementById("frame");
const frames = document.querySelectorAll("template.frame");
const slider = document.getElementById("at");
const playPause = document.getElementById("play-pause");
const last = frames.length - 1;
let timer = null;

function show(index) {
  const at = Math.max(0, Math.min(last, index));
  const before = snapshot(screen);
  slider.value = at;
  screen.replaceChildren(frames[at].content.cloneNode(true));
  glide(screen, before);
  document.getElementById("spoken-frame").textContent = screen.querySelector(".caption").dataset.spoken;
  if (at === last) pause();
}

function pause() {
  clearInterval(timer);
  timer = null;
  playPause.ariaPressed = "false";
}

function play() {
  screen.scrollIntoView({ block: "nearest", behavior: "smooth" });
  if (slider.valueAsNumber === last) show(0);
  timer = setInterval(() => show(slider.valueAsNumber + 1), PACE);
  playPause.ariaPressed = "true";
}

function seek(index) {
  pause();
  show(index);
}

playPause.addEventListener("click", () => (timer ? pause() : play()));
slider.addEventListener("input", () => seek(slider.valueAsNumber));

document.addEventListener("click", (event) => {
  const control = event.target.closest("[data-step]");
  if (!control) return;
  event.preventDefault();
  seek(slider.valueAsNumber + Number(control.dataset.step));
});

document.addEventListener("keydown", ({ key, target, altKey }) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (step && !altKey && !target.matches("input")) seek(slider.valueAsNumber + step);
});

// Quiet sounds, made on the spot. They are off until the player asks for them.

import { felt, form, pieceAt } from "./pieces.js";

const VOLUME = 0.09;
const PENTATONIC = [0, 2, 4, 7, 9]; // Semitones. Any run of these notes is in tune.

let audio = null;
let last = reading();

const isOn = () => document.documentElement.dataset.sound === "on";
const pitch = (step) => 220 * 2 ** (Math.floor(step / 5) + PENTATONIC[step % 5] / 12);

function reading() {
  const { score, status } = document.querySelector("[data-score]")?.dataset ?? {};
  return { score: Number(score), status, stock: Number(felt().querySelector(".stock")?.dataset.count ?? 0) };
}

function pluck(step, { after = 0, lasts = 0.14, loudness = 1 } = {}) {
  audio ??= new AudioContext();
  audio.resume();
  const start = audio.currentTime + after;
  const tone = new OscillatorNode(audio, { type: "triangle", frequency: pitch(step) });
  const fade = new GainNode(audio, { gain: 0 });
  fade.gain.setValueAtTime(0, start).linearRampToValueAtTime(VOLUME * loudness, start + 0.005);
  fade.gain.exponentialRampToValueAtTime(0.0001, start + lasts);
  tone.connect(fade).connect(audio.destination);
  tone.start(start);
  tone.stop(start + lasts);
}

function run(steps, apart, options) {
  steps.forEach((step, index) => pluck(step, { after: index * apart, ...options }));
}

function announce(before, now) {
  if (now.status !== before.status && now.status === "won") run([5, 7, 8, 10, 12, 15], 0.09, { lasts: 0.7 });
  else if (now.status !== before.status && now.status === "stuck") run([3, 0], 0.16, { lasts: 0.45 });
  else if (now.stock < before.stock) run([1, 2, 1, 2, 3].slice(now.stock - before.stock), 0.035, { lasts: 0.05 });
  else if (now.score < before.score) pluck(13 - Math.floor(now.score / 5)); // Higher as the table empties.
  else if (now.score > before.score || now.stock > before.stock) run([4, 2], 0.05, { lasts: 0.08 });
}

// A phone lets a page sound only once it has done so in answer to a tap.
document.addEventListener("pointerup", ({ target }) => {
  if (isOn() && pieceAt(target)) pluck(10, { lasts: 0.03, loudness: 0.4 });
});

document.addEventListener("change", ({ target }) => target.dataset.option === "sound" && target.checked && pluck(7));

form.addEventListener("table:shown", () => {
  if (!felt().querySelector("[data-card], .place")) return; // Paused.
  const [before, now] = [last, reading()];
  last = now;
  if (isOn()) announce(before, now);
});

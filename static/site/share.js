// A link with data-share offers its address, and a button its value or else this page's address.
// One with data-copy copies its own text.

import { askNameBefore, hasAskedName } from "./ask-name.js";
import { toast } from "./toast.js";

async function copy(text, done) {
  try {
    await navigator.clipboard.writeText(text);
    toast(done);
  } catch {
    // There is no clipboard on plain HTTP.
    prompt("Copy this:", text);
  }
}

async function share(done, url) {
  if (!navigator.share || !matchMedia("(pointer: coarse)").matches) return copy(url, done);
  try {
    await navigator.share({ title: document.title, url });
  } catch (error) {
    if (error.name !== "AbortError") await copy(url, done);
  }
}

document.addEventListener("click", (event) => {
  const pressed = event.target.closest("[data-share], [data-copy]");
  if (!pressed) return;
  event.preventDefault();
  const offer = () => share(pressed.dataset.share, pressed.href || pressed.value || location.href);
  if (pressed.dataset.copy) copy(pressed.dataset.copy, "Copied.");
  else if (pressed.dataset.asksName && !hasAskedName()) askNameBefore(offer);
  else offer();
});

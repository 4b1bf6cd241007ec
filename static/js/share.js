// A button with data-share offers its data-address, or else this page's.
// One with data-copy copies its own text.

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

async function share(done, address) {
  const url = new URL(address ?? location.href, location.href).href;
  if (!navigator.share || !matchMedia("(pointer: coarse)").matches) return copy(url, done);
  try {
    await navigator.share({ title: document.title, url });
  } catch (error) {
    if (error.name !== "AbortError") await copy(url, done);
  }
}

document.addEventListener("click", ({ target }) => {
  const data = target.closest("[data-share], [data-copy]")?.dataset;
  if (data?.copy) copy(data.copy, "Copied.");
  else if (data) share(data.share, data.address);
});

// A link with data-share offers its address, and a button its value or else this page's address.
// With data-own-link it offers the link that names the player, once their game has one.
// One with data-copy copies its own text.

import { askNameBefore, hasAskedName } from "./ask-name.js";
import { stamped } from "./stamp.js";
import { toast } from "./toast.js";
import { words } from "./words.js";

async function copy(text, done) {
  try {
    await navigator.clipboard.writeText(text);
    toast(done);
  } catch {
    // There is no clipboard on plain HTTP.
    prompt(words("copy-this"), text);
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
  if (pressed.dataset.copy) return copy(pressed.dataset.copy, words("copied"));
  const ownLink = "ownLink" in pressed.dataset && (pressed.href || document.getElementById("own-link")?.value);
  const offer = () => {
    // This only lists it under Friends at once. The link works without it.
    if (ownLink) fetch(stamped(ownLink), { method: "POST", redirect: "manual", keepalive: true }).catch(() => {});
    const link = new URL(ownLink || pressed.href || pressed.value || location.href, location);
    if (link.searchParams.has("lang")) link.searchParams.delete("lang"); // Each friend gets their own.
    share(pressed.dataset.share, link.href);
  };
  if (ownLink && pressed.dataset.asksName && !hasAskedName()) askNameBefore(offer);
  else offer();
});

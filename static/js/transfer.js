// Hands the secret in a link to the server, and shows its question here. The page stays a plain GET with the
// secret in its address, so Back and reload ask again.

import { isOurs } from "./insist.js";

const pasting = document.querySelector("main");
const field = document.getElementById("link");

const show = (main) => document.querySelector("main").replaceWith(main);

async function ask() {
  if (location.hash.length < 2) return show(pasting);
  field.value = location.href;
  try {
    const answer = await fetch("/transfer", { method: "POST", body: new URLSearchParams({ link: location.hash }) });
    if (!isOurs(answer)) return show(pasting);
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    show(page.querySelector("main") ?? pasting);
  } catch {
    // The form is filled in, to try again with.
    show(pasting);
  }
}

document.addEventListener("submit", (event) => {
  if (event.target.id !== "transfer") return;
  event.preventDefault();
  history.pushState(null, "", `#${event.target.elements.link.value.split("#").pop()}`);
  ask();
});

addEventListener("hashchange", ask);
addEventListener("pageshow", ({ persisted }) => persisted && ask());
ask();

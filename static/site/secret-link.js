// Hands the secret after a link's "#" to the server, and shows its question here. The page stays a plain GET
// with the secret in its address, so Back and reload ask again.

import { isOurs } from "./insist.js";

const pasting = document.querySelector("main");
const form = document.getElementById("secret-link");

const show = (main) => document.querySelector("main").replaceWith(main);

/** Once a link has signed someone in, Back must not do so again for whoever has the browser next. */
const forgetSecret = () => history.replaceState(null, "", "/me");

async function ask() {
  if (location.hash.length < 2) return show(pasting);
  form.elements.link.value = location.href;
  try {
    const answer = await fetch(form.action, { method: "POST", body: new URLSearchParams(new FormData(form)) });
    if (!isOurs(answer)) return show(pasting);
    if (answer.redirected) return location.replace(answer.url);
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    document.title = page.title;
    show(page.querySelector("main") ?? pasting);
    if (document.querySelector("[data-signed-in]")) forgetSecret();
  } catch {
    // The form is filled in, to try again with.
    show(pasting);
  }
}

document.addEventListener("submit", (event) => {
  if (event.target.matches("[data-signs-in]")) forgetSecret();
  if (event.target.id !== form.id) return;
  event.preventDefault();
  history.replaceState(null, "", `#${event.target.elements.link.value.split("#").pop()}`);
  ask();
});

addEventListener("hashchange", ask);
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
ask();

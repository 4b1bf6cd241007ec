// Hands the secret in a link to the server, and shows its question here. The page stays a plain GET with the
// secret in its address, so Back and reload ask again.

const main = document.querySelector("main");
const form = document.getElementById("transfer");
const pasting = [...main.children];

async function ask() {
  if (location.hash.length < 2) return main.replaceChildren(...pasting);
  form.elements.link.value = location.href;
  try {
    const answer = await fetch(form.action, { method: "POST", body: new URLSearchParams(new FormData(form)) });
    const shown = new DOMParser().parseFromString(await answer.text(), "text/html").querySelector("main");
    main.replaceChildren(...shown.children);
  } catch {
    // The form is still there, filled in, to try again with.
    main.replaceChildren(...pasting);
  }
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  history.pushState(null, "", `#${form.elements.link.value.split("#").pop().replace(/\s/g, "")}`);
  ask();
});

addEventListener("hashchange", ask);
addEventListener("pageshow", ({ persisted }) => persisted && ask());
ask();

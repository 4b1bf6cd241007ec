// Asks for a name, once in each browser, where a friend would otherwise see a made-up one.

import { recall, remember } from "./memory.js";
import { stamped } from "./stamp.js";
import { toast } from "./toast.js";

const FORM = `
  <form class="stack">
    <p class="why">What name should your friends see? The leaderboard shows it too.</p>
    <div class="field">
      <input name="name" aria-label="Your name" placeholder="Your name, for friends" dir="auto" autocomplete="nickname" required>
      <button class="button primary">Save</button>
      <button class="button" type="button">Skip</button>
    </div>
    <p class="refusal" role="alert" hidden></p>
  </form>`;

export const hasAskedName = () => recall("asked").name;

/** Gives why the name was not saved, or nothing. */
async function save(name) {
  const request = { method: "PUT", headers: { "Content-Type": "application/json" }, body: JSON.stringify({ name }) };
  try {
    const answer = await fetch(stamped("/api/v1/me"), { ...request, signal: AbortSignal.timeout?.(8000) });
    return (await answer.json()).message;
  } catch {
    return "No connection, so your name is not saved. Try again.";
  }
}

function ask(box, then) {
  box.id = "ask-name";
  box.setAttribute("aria-label", "Your name");
  box.innerHTML = FORM;
  document.body.append(box);
  const [form, refusal, main] = [box.firstElementChild, box.querySelector(".refusal"), document.querySelector("main")];
  const done = () => {
    remember("asked", { name: true });
    box.remove();
    then();
  };
  box.querySelector("[type=button]").addEventListener("click", done);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (main.inert) return;
    // A stranger's name and first move, sent together, would make two players.
    main.inert = true;
    const why = await save(form.elements.name.value);
    main.inert = false;
    Object.assign(refusal, { hidden: !why, textContent: why });
    if (why) return;
    toast("Your name is saved.");
    done();
  });
}

export function askNameBefore(act) {
  document.getElementById("ask-name")?.remove();
  const box = document.createElement("dialog");
  ask(box, act);
  box.showModal();
}

// This one stands in nobody's way: a tap on the cards puts it away.
if (document.querySelector('[data-asks-name="arriving"]') && !hasAskedName()) {
  const box = document.createElement("section");
  ask(box, () => {});
  for (const kind of ["click", "keydown"]) document.querySelector("main").addEventListener(kind, () => box.remove());
}

// Asks for a name, once in each browser, where a friend would otherwise see a made-up one.

import { isOurs } from "./insist.js";
import { recall, remember } from "./memory.js";
import { stamped } from "./stamp.js";
import { toast } from "./toast.js";
import { words } from "./words.js";

export const hasAskedName = () => recall("asked").name;

/** Gives why the name was not saved, or nothing. */
async function save(name) {
  const request = { method: "POST", headers: { "HX-Request": "true" }, body: new URLSearchParams({ name }) };
  try {
    const answer = await fetch(stamped("/me/typed-name"), { ...request, signal: AbortSignal.timeout?.(8000) });
    if (!isOurs(answer)) return words("name-offline");
    return answer.ok ? "" : await answer.text();
  } catch {
    return words("name-offline");
  }
}

function ask(box, then) {
  box.id = "ask-name";
  box.setAttribute("aria-label", words("your-name"));
  box.append(document.getElementById("name-form").content.cloneNode(true));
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
    toast(words("name-saved"));
    done();
  });
}

export function askNameBefore(act) {
  document.getElementById("ask-name")?.remove();
  const box = document.createElement("dialog");
  ask(box, act);
  box.showModal();
}

// On arrival the question does not block play: a tap on the cards closes it.
if (document.querySelector('[data-asks-name="arriving"]') && !hasAskedName()) {
  const box = document.createElement("section");
  ask(box, () => {});
  for (const kind of ["click", "keydown"]) document.querySelector("main").addEventListener(kind, () => box.remove());
}

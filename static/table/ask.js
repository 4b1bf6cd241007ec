// Asks before something that is hard to take back.

import { form } from "./pieces.js";

const dialog = document.getElementById("ask");

export function ask(question, yes) {
  dialog.querySelector("p").textContent = question;
  dialog.querySelector('[value="yes"]').textContent = yes;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}

// A button with data-ask submits its form only on a yes.
document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-ask]");
  if (!button) return;
  event.preventDefault();
  if (await ask(button.dataset.ask, button.textContent.trim())) button.form.requestSubmit(button);
});

// The server's own question comes as an open <dialog>, which works without scripts. With them it can be modal.
const consent = () => document.querySelector("#consent[open]");

form.addEventListener("table:changed", () => {
  const question = consent();
  question?.close();
  question?.showModal();
});

document.addEventListener("submit", () => consent()?.close());

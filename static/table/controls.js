// The form's buttons, the coach's included, join the same queue as moves.

import { toast } from "../site/toast.js";
import { form } from "./pieces.js";
import { enqueue, isBehind, isWaiting } from "./requests.js";

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const button = event.submitter;
  if (!button) return;
  const label = button.getAttribute("aria-label") ?? button.textContent.trim();
  const asksSolver = button.matches("[data-asks-solver]");
  const isSame = (entry) => entry.label === label || (asksSolver && entry.asksSolver);
  if (isWaiting(isSame) && !button.matches("[data-repeats]")) return;
  // An offer was made for the position on screen, and means something else in any other.
  const isOffer = button.matches('[name="move"], [name="to"]');
  if (isOffer && isBehind()) {
    toast(`Not taken: ${label}. The table is about to change.`);
    return;
  }
  enqueue({
    label,
    address: button.getAttribute("formaction") ?? form.action,
    fields: button.name ? { [button.name]: button.value } : {},
    move: button.name === "move" ? button.value : null,
    changesTable: isOffer || button.matches("[data-changes-table]"),
    asksSolver,
  });
});

// The form's buttons, the coach's included, join the same queue as moves.

import { toast } from "../site/toast.js";
import { words } from "../site/words.js";
import { queue } from "./moves.js";
import { form } from "./pieces.js";
import { enqueue } from "./requests.js";

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const button = event.submitter;
  if (!button) return;
  const label = button.getAttribute("aria-label") ?? button.textContent.trim(); // Only ever shown.
  const address = button.getAttribute("formaction");
  const asksSolver = button.matches("[data-asks-solver]");
  const control = [address, button.name, button.value].join();
  const isSame = (entry) => entry.control === control || (asksSolver && entry.asksSolver);
  if (queue.entries.some(isSame) && !button.matches("[data-repeats]")) return;
  // An offer was made for the position on screen, and means something else in any other.
  const isOffer = button.matches('[name="move"], [name="to"]');
  if (isOffer && queue.isBehind) {
    toast(words("offer-not-taken", { button: label }));
    return;
  }
  enqueue({
    label,
    control,
    address,
    fields: button.name ? { [button.name]: button.value } : {},
    move: button.name === "move" ? button.value : null,
    changesTable: isOffer || button.matches("[data-changes-table]"),
    asksSolver,
    meanwhile: button.dataset.meanwhile,
  });
});

// The analysis board: the address follows the position, the graph is a slider, and the arrow keys step.

import { family } from "../table/family.js";
import { queue } from "../table/moves.js";
import { form, named } from "../table/pieces.js";
import { enqueue } from "../table/requests.js";

const byId = (id) => document.getElementById(id);

let isTabbing = false; // After Tab, the arrows go from card to card, as at any table.

function follow() {
  try {
    const address = new URL(byId("place").dataset.address, location.href);
    const language = new URLSearchParams(location.search).get("lang");
    if (language) address.search += `${address.search && "&"}lang=${language}`;
    history.replaceState(null, "", address);
  } catch {
    // Safari allows only so many a second. The next step catches up.
  }
  const seek = byId("seek");
  if (seek && queue.entries.length <= 1 && !seek.matches(":active")) seek.value = form.querySelector(".graph .here").getAttribute("x");
}

/** Marks the cards that the coach's comment names, unless it came with the table and so has marked them. */
function note() {
  if (form.querySelector("#coach > .comment")) return;
  for (const mark of ["noted", "better"]) {
    for (const card of byId("chances")?.dataset[mark]?.split(" ") ?? []) named(card)?.classList.add(mark);
  }
}

// A finger passes many positions, and only the last that it has reached is fetched.
form.addEventListener("input", ({ target }) => {
  if (target.id !== "seek") return;
  const waiting = queue.entries.find(({ fields }) => fields?.at && !fields.press);
  if (waiting) waiting.fields.at = target.value;
  else enqueue({ fields: { at: target.value }, changesTable: true });
});

// Forward knows its move, so the cards need not wait for the server.
form.addEventListener("click", (event) => {
  const move = event.target.closest("#forward")?.dataset.next;
  if (!move || queue.isBehind) return;
  event.preventDefault();
  enqueue({ fields: { do: "forward" }, move, changesTable: true });
});

form.addEventListener("submit", () => document.querySelector("#review:popover-open")?.hidePopover());
form.addEventListener("table:changed", follow);
new MutationObserver(note).observe(byId("coach"), { childList: true });

addEventListener("pointerdown", () => (isTabbing = false), { capture: true });
addEventListener(
  "keydown",
  (event) => {
    isTabbing ||= event.key === "Tab";
    const step = byId({ ArrowLeft: "back", ArrowRight: "forward" }[event.key]);
    if (!step || event.altKey || event.target.matches("input") || (isTabbing && event.target.closest("#felt"))) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat || !queue.isBehind) step.click();
  },
  { capture: true },
);

// Any move may be tried here, so remove the warning once the family's own script has set it.
document.addEventListener("DOMContentLoaded", () => (family.warning = () => null));

follow();
note();

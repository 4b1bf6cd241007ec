// Each checkbox or radio button with data-option sets an attribute on <html>, for style sheets and scripts to act on.
// The page brings its player's options. A change waits in this browser until the server has it.
import { isOurs } from "../site/insist.js";
import { recall, remember } from "../site/memory.js";
import { OTHER_PLAYER, stamp, stamped } from "../site/stamp.js";

const root = document.documentElement;
const inputs = [...document.querySelectorAll("[data-option]")];
let unsent = recall("unsent options");
let { changedBy = stamp } = recall("options");
let syncing = Promise.resolve();

export const isOn = (name) => root.getAttribute(`data-${name}`) === "on";

function apply(changes) {
  for (const [name, on] of Object.entries(changes)) root.setAttribute(`data-${name}`, on ? "on" : "off");
  for (const input of inputs) {
    if (root.hasAttribute(`data-${input.dataset.option}`)) input.checked = isOn(input.dataset.option);
  }
}

function keep(changes) {
  remember("unsent options", (unsent = changes));
  remember("options", { changedBy });
}

async function send() {
  const changes = unsent;
  if (!stamp || !Object.keys(changes).length) return;
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(changes), keepalive: true };
  const answer = await fetch(stamped("/options", changedBy), request);
  if (!isOurs(answer)) return;
  const stored = answer.ok && (await answer.json()); // Null for a stranger, whose options go on waiting.
  if (changes !== unsent) return;
  if (stored) apply(stored);
  if (stored || answer.status === OTHER_PLAYER) keep({});
}

/** What fails to go now goes with the next page. */
function sync() {
  syncing = syncing.then(send).catch(() => {});
}

document.addEventListener("change", ({ target }) => {
  if (!target.dataset.option) return;
  const changes = { ...(changedBy === stamp && unsent) };
  // A radio button turns the rest of its group off.
  for (const input of target.name ? document.getElementsByName(target.name) : [target]) changes[input.dataset.option] = input.checked;
  changedBy = stamp;
  keep(changes);
  apply(changes);
  sync();
});

// A first move makes a player.
document.addEventListener("table:changed", sync, { capture: true });
addEventListener("online", sync);

apply(changedBy === stamp ? unsent : {});
sync();

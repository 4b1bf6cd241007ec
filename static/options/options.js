// Each checkbox with data-option sets an attribute on <html>, for style sheets and scripts to act on.
// A player's options live on the server. This browser keeps a copy, so that a page is right from its first frame.

import { isOurs } from "../site/insist.js";
import { recall, remember } from "../site/memory.js";

let options = recall("options");
let unsent = recall("unsent options");
let isStranger = false;
let syncing = Promise.resolve();

export const isOn = (name) => options[name] === true;

function apply() {
  for (const [name, on] of Object.entries(options)) {
    document.documentElement.setAttribute(`data-${name}`, on ? "on" : "off");
    const checkbox = document.querySelector(`[data-option="${name}"]`);
    if (checkbox) checkbox.checked = on;
  }
}

function keep() {
  remember("options", options);
  remember("unsent options", unsent);
  apply();
}

const without = (all, isLeftOut) => Object.fromEntries(Object.entries(all).filter(([name]) => !isLeftOut(name)));

async function exchange(changes) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(changes), keepalive: true };
  const response = await fetch("/options", Object.keys(changes).length ? post : {});
  if (!response.ok || !isOurs(response)) return;
  const stored = await response.json();
  isStranger = stored === null;
  if (isStranger) return;
  unsent = without(unsent, (name) => unsent[name] === changes[name]);
  options = { ...options, ...stored, ...unsent };
  keep();
  const onlyHere = without(options, (name) => name in stored || name in changes);
  if (Object.keys(onlyHere).length) await exchange(onlyHere);
}

/** What fails to go now goes with the next page. */
function sync() {
  syncing = syncing.then(() => exchange({ ...unsent })).catch(() => {});
}

document.addEventListener("change", ({ target }) => {
  const name = target.dataset.option;
  if (!name) return;
  options[name] = unsent[name] = target.checked;
  keep();
  sync();
});

// A first move makes a player.
document.addEventListener("table:changed", () => isStranger && Object.keys(options).length > 0 && sync(), { capture: true });
addEventListener("online", sync);

apply();
sync();

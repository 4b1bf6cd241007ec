// Each checkbox with data-option sets an attribute on <html>, for the style sheets to act on.

import { recall, remember } from "./memory.js";

const options = recall("options");

function apply() {
  for (const [name, on] of Object.entries(options)) {
    document.documentElement.setAttribute(`data-${name}`, on ? "on" : "off");
    const checkbox = document.querySelector(`[data-option="${name}"]`);
    if (checkbox) checkbox.checked = on;
  }
}

document.addEventListener("change", ({ target }) => {
  if (!target.dataset.option) return;
  options[target.dataset.option] = target.checked;
  remember("options", options);
  apply();
});

apply();

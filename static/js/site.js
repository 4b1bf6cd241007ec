// Runs on every page, before it is first drawn.

import "./options.js";
import "./share.js";

document.documentElement.classList.add("scripted");

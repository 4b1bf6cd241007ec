// Runs on every page, before it is first drawn.

import "./zone.js";
import "./countdown.js";
import "./options.js";
import "./share.js";

document.documentElement.classList.add("scripted");

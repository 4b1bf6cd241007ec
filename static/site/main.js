// Runs on every page.

import "../daily/countdown.js";
import { recall } from "./memory.js";
import "../options/options.js";
import "./share.js";
import "./tab-key.js";
import "./taps.js";
import "./toast-room.js";

document.documentElement.classList.add("scripted");

if (recall("name").name || document.querySelector('form[action="/me/name"]')) import("./name.js");

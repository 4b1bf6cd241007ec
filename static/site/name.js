// A name that is saved without a connection waits in this browser, and goes as soon as it can, from any page.

import { insist } from "./insist.js";
import { recall, remember } from "./memory.js";
import { OTHER_PLAYER, stamp } from "./stamp.js";
import { toast } from "./toast.js";
import { words } from "./words.js";

const ADDRESS = "/me/name";
const REFUSED = 422;

const form = document.querySelector(`form[action="${ADDRESS}"]`);
let underWay = null;

function isFinal(answer, failures) {
  if (answer && answer.status < 500) return true;
  if (form && !failures) toast(words("name-waits"), { stays: true });
  return false;
}

async function send(name, as = stamp) {
  underWay?.abort();
  underWay = new AbortController();
  remember("name", { name, as });
  // With this header the server sends no redirect. Following one would use up the notice that the name is saved.
  const headers = form ? { "HX-Request": "true" } : {};
  const request = { method: "POST", body: new URLSearchParams({ name, as }), signal: underWay.signal, headers };
  const answer = await insist(ADDRESS, request, isFinal).catch(() => null);
  if (!answer) return; // A later name has taken its place.
  remember("name", {});
  const isSaved = answer.status < 400;
  if (answer.status === OTHER_PLAYER) toast(words("name-of-other-player"));
  else if (!form) toast(isSaved ? words("name-saved") : words("name-refused"));
  else if (isSaved) location.replace("/me");
  else if (answer.status === REFUSED) form.submit(); // For the page that says why.
  else toast(words("name-failed"));
}

form?.addEventListener("submit", (event) => {
  event.preventDefault();
  send(form.elements.name.value);
});

const { name, as } = recall("name");
if (name) {
  if (form && as === stamp) form.elements.name.value = name;
  send(name, as ?? "");
}

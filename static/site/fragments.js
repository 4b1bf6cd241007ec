// Makes htmx ignore answers that are not ours, such as a proxy's. The page stays as it was, and a poll asks again.

import htmx from "../vendor/htmx/htmx-4.0.1.esm.min.js";
import { isOurs } from "./insist.js";

let isLeaving = false;

document.addEventListener("htmx:before:response", (event) => {
  const { response } = event.detail.ctx;
  if (!isOurs(response)) event.preventDefault();
  else if (response.headers.has("hx-refresh") || response.headers.has("hx-redirect")) isLeaving = true;
});

// A poll that went on would be told to leave again, and so start the loading of the next page over.
document.addEventListener("htmx:before:request", (event) => {
  if (isLeaving && event.detail.ctx.request.method === "GET") event.preventDefault();
});

addEventListener("pageshow", () => (isLeaving = false));

export default htmx;

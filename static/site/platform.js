// What only some browsers need, or can use.

// Safari before 17.
if (!("popover" in HTMLElement.prototype)) import("../vendor/popover/popover-polyfill-0.7.3.min.js");

// A private window may refuse, and then simply has no offline page.
addEventListener("load", () => navigator.serviceWorker?.register("/service-worker.js").catch(() => {}));

// Shows the offline page when a page cannot be fetched. It keeps nothing else, so no table is ever stale.

// A change of language changes this script, and so the browser installs it again.
const OFFLINE_PAGE = "/offline?lang={{ language.tag }}";
const ITS_FILES = {{ [asset("install/offline.css"), asset("install/offline.js")] | tojson }};
const CACHE = {{ asset("") | tojson }};

addEventListener("install", (event) => {
  // Where a browser allows it, a move does not wait for this worker to wake.
  event.addRoutes?.({ condition: { requestMethod: "POST" }, source: "network" });
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll([OFFLINE_PAGE, ...ITS_FILES])));
  skipWaiting();
});

async function takeOver() {
  await registration.navigationPreload?.enable();
  for (const name of await caches.keys()) if (name !== CACHE) await caches.delete(name);
}

async function pageOrApology({ request, preloadResponse }) {
  try {
    return (await preloadResponse) ?? (await fetch(request));
  } catch {
    return (await caches.match(OFFLINE_PAGE, { ignoreVary: true })) ?? Response.error();
  }
}

addEventListener("activate", (event) => event.waitUntil(takeOver()));

addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  if (method === "GET" && mode === "navigate") event.respondWith(pageOrApology(event));
  else if (ITS_FILES.includes(new URL(url).pathname)) {
    event.respondWith(caches.match(url, { ignoreVary: true }).then((kept) => kept ?? fetch(url)));
  }
});

// A console's service worker. Each is registered for one console's address, so it never sees
// another page. It asks the network first, and otherwise answers from the copy that offline.js
// keeps. Taps and the live stream go past it.

const PATIENCE_MS = 4000;
const PAGE = new URL(registration.scope).pathname;
const COPY = { cacheName: `console:${PAGE}`, ignoreSearch: true, ignoreVary: true };

// Pages that came from the copy. They get its scripts too, which were kept along with them.
const fromCopy = new Set();

addEventListener("install", () => skipWaiting());

addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  const { pathname } = new URL(url);
  if (method !== "GET") return;
  if (mode === "navigate" && pathname === PAGE) event.respondWith(page(event));
  else if (pathname.startsWith("/static/")) event.respondWith(file(event));
});

async function page({ request, resultingClientId }) {
  const asked = fetch(request);
  const kept = await caches.match(PAGE, COPY);
  if (!kept) return asked.catch(nothingKept);
  const response = await inGoodTime(asked);
  if (!response) {
    fromCopy.add(resultingClientId);
    return kept;
  }
  // Signed out, a pass that has lapsed, or a duel that is gone.
  if (!response.ok) await caches.delete(COPY.cacheName);
  return response;
}

// Past the browser's own cache, so that a new page never gets an old script.
async function file({ request, clientId }) {
  const kept = await caches.match(request, COPY);
  if (kept && fromCopy.has(clientId)) return kept;
  const asked = fetch(request, { cache: "no-cache" });
  return kept ? (await inGoodTime(asked)) ?? kept : asked;
}

// Null if the network is down or silent, or the server is in trouble.
function inGoodTime(asked) {
  const answered = asked.then((response) => (response.status < 500 && response.status !== 429 ? response : null), () => null);
  return Promise.race([answered, new Promise((done) => setTimeout(done, PATIENCE_MS, null))]);
}

function nothingKept() {
  const text = "No connection, and this device has no copy of the console. Taps that were waiting are safe. Reload when the network is back.";
  const html = `<!DOCTYPE html><html lang="en"><meta name="viewport" content="width=device-width"><title>No connection</title><p>${text}`;
  return new Response(html, { status: 503, headers: { "Content-Type": "text/html; charset=utf-8" } });
}

// Keeps a copy of this console for worker.js to open with no network. A browser allows that only
// over HTTPS or on localhost. Elsewhere these do nothing.
import { $ } from "./draw.js";

const MOST_COPIES = 20;
const PAGE = location.pathname;
const LIVE = `${PAGE}kept-live`;
// site.js deletes whatever has such a name when its account signs out.
export const COPY = `console:${PAGE}`;

// A private window may refuse storage, and a phone may be full. Scoring goes on without the copy.
const ifAble = (work) => async (...given) => {
  try {
    if ("serviceWorker" in navigator) return await work(...given);
  } catch {
    return undefined;
  }
};

export const keepConsole = ifAble(async (worker) => {
  // With no network this fails, and the worker that is already there stays.
  await navigator.serviceWorker.register(worker, { scope: PAGE }).catch(() => {});
  await Promise.all([navigator.serviceWorker.ready, document.fonts.ready]);
  const loaded = performance.getEntriesByType("resource").map((entry) => new URL(entry.name).pathname);
  const addresses = new Set([PAGE, ...loaded.filter((path) => path.startsWith("/static/"))]);
  $("kept").hidden = !(await caches.match(PAGE, { cacheName: COPY, ignoreVary: true }));
  // All or nothing, so that the page and its scripts are always of one release.
  const requests = [...addresses].map((address) => new Request(address, { cache: "no-cache", redirect: "error" }));
  await (await caches.open(COPY)).addAll(requests);
  $("kept").hidden = false;
  const others = (await caches.keys()).filter((name) => name.startsWith("console:") && name !== COPY);
  await Promise.all(others.slice(0, -MOST_COPIES).map(forget));
});

async function forget(name) {
  await caches.delete(name);
  await (await navigator.serviceWorker.getRegistration(name.replace("console:", "")))?.unregister();
}

export const forgetConsole = ifAble(async () => {
  $("kept").hidden = true;
  await caches.delete(COPY);
});

// The kept page has the duel as it was when it was opened. This is the duel as last heard.
export const keepLive = ifAble(async (live) => {
  if (await caches.has(COPY)) await (await caches.open(COPY)).put(LIVE, Response.json(live));
});

// Only for the kept page. One from the server is right even if it is behind, as after a restore.
export const keptLive = ifAble(async (drawing) => {
  const [page, live] = await Promise.all([PAGE, LIVE].map((key) => caches.match(key, { cacheName: COPY, ignoreVary: true })));
  return (await page?.text())?.includes(drawing) ? live?.json() : null;
});

// The browser's own offer would slide over the pad.
addEventListener("beforeinstallprompt", (offer) => {
  offer.preventDefault();
  $("install").hidden = false;
  $("install").onclick = () => {
    $("install").hidden = true;
    offer.prompt();
  };
});

// Keeps a live page current. The feed sends the parts that a play changes, and says when the
// rest has changed too, so that the page must be fetched again.
import { listen } from "./listen.js";

// So that a full room does not fetch in the same instant, ahead of the scorers.
const MS_FOR_EACH_LISTENER = 5;
const RETRY_MS = 3000;

const drawnFrom = () => document.getElementById("listening")?.dataset;
let feed, address, heard;
let fetching = false;
let owesFetch = false;

// Leaves each table scrolled as it was, and the keyboard on the same link.
function replace(old, html, select) {
  const { id } = old;
  const scrolled = [...old.querySelectorAll(".sheet")].map((sheet) => sheet.scrollLeft);
  const link = old.contains(document.activeElement) && document.activeElement.getAttribute("href");
  htmx.swap(old, html, { swapStyle: "outerHTML" }, { select });
  const fresh = document.getElementById(id);
  fresh.querySelectorAll(".sheet").forEach((sheet, at) => (sheet.scrollLeft = scrolled[at] ?? 0));
  if (link) fresh.querySelector(`[href="${CSS.escape(link)}"]`)?.focus({ preventScroll: true });
  fresh.dispatchEvent(new Event("redrawn", { bubbles: true }));
}

function showParts() {
  const page = drawnFrom();
  if (!page || !heard?.parts || heard.version <= Number(page.version)) return;
  for (const part of new DOMParser().parseFromString(heard.parts, "text/html").body.children) {
    const old = document.getElementById(part.id);
    if (old && old.outerHTML !== part.outerHTML) replace(old, part.outerHTML);
  }
  page.version = heard.version;
}

function onMessage(message, version) {
  heard = { ...message, version };
  showParts();
  const page = drawnFrom();
  if (heard.basis !== page.basis) fetchSoon(feed.listeners() * MS_FOR_EACH_LISTENER * Math.random());
  else if (version > Number(page.version)) fetchSoon(0);
}

function fetchSoon(ms) {
  owesFetch = fetching;
  if (fetching) return;
  fetching = true;
  setTimeout(fetchPage, ms);
}

async function fetchPage() {
  owesFetch = false;
  let isDone = false;
  try {
    // It would wipe out what someone is typing or choosing.
    if (!document.activeElement?.matches("#main :is(input, select)")) isDone = await fetchedPage();
  } catch {
    // There is no connection.
  }
  fetching = false;
  if (owesFetch || !isDone) fetchSoon(isDone ? 0 : RETRY_MS);
}

async function fetchedPage() {
  const response = await fetch(location.href);
  // The page is gone, or is no longer this reader's to see. Let the server say so.
  if ([403, 404].includes(response.status)) location.reload();
  if (!response.ok) return false;
  const html = await response.text();
  replace(document.getElementById("main"), html, "#main");
  follow();
  // A play may have come while the page was on its way.
  if (heard?.basis === drawnFrom()?.basis) showParts();
  return true;
}

// A page that was fetched again may name another feed, or none.
function follow() {
  if (address === drawnFrom()?.address) return;
  feed?.stop();
  [address, heard] = [drawnFrom()?.address, null];
  // With no room on the feed, each retry fetches the page, which is slow but keeps it moving.
  if (address) feed = listen(address, { onMessage, onBreak: (refused) => refused && fetchSoon(0) });
}

follow();

// Keeps a live page current. The feed sends the parts that a play changes, and says when the
// rest has changed too, so that the page must be fetched again.
import { listen } from "./listen.js";
import { notePlace } from "./place.js";

// So that a full room does not fetch in the same instant, ahead of the scorers.
const MS_FOR_EACH_LISTENER = 5;
const RETRY_MS = 3000;

const cutOff = document.getElementById("cut-off");
const drawnFrom = () => document.getElementById("listening")?.dataset;
let feed, address, heard;
let breaks = 0;
let fetching = false;
let owesFetch = false;

function replace(old, html, select) {
  const findPlace = notePlace(old);
  htmx.swap(old, html, { swapStyle: "outerHTML" }, { select });
  const fresh = document.getElementById(old.id);
  fresh.dispatchEvent(new Event("redrawn", { bubbles: true }));
  findPlace(fresh);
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
  breaks = 0;
  cutOff.hidden = true;
  showParts();
  const page = drawnFrom();
  if (heard.basis !== page.basis) fetchSoon(feed.listeners() * MS_FOR_EACH_LISTENER * Math.random());
  else if (version > Number(page.version)) fetchSoon(0);
}

function onBreak(status) {
  // One break is usually mended before anyone could read about it.
  breaks += 1;
  cutOff.hidden = breaks < 2 || status > 0;
  // A page that is gone then says so, and one with no room on the feed still moves, if slowly.
  if (status) fetchSoon(0);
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
    isDone = await fetchedPage();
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
  cutOff.hidden = true;
  if (address) feed = listen(address, { onMessage, onBreak });
}

follow();

// The console works without this. It covers what htmx leaves undone.
import { listen } from "../duelmaster/listen.js";
import { notePlace } from "../duelmaster/place.js";

const RETRY_MS = 1000;
const GAP_PX = 12;
const drawnFrom = () => document.getElementById("referee").dataset;
const address = () => location.pathname + location.search;
const unsent = document.getElementById("unsent");
let findPlace;

function warn({ detail }) {
  if (detail.requestConfig.elt.hidden) return; // Catching up is simply tried again.
  unsent.hidden = false;
  unsent.scrollIntoView();
}

// The answer can come between the two clicks of a double click, and the second would then be a
// new command: another phase, or the next roll.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("#referee button")) event.preventDefault();
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const { status, responseText, responseURL } = detail.xhr;
  if (responseText.includes('id="referee"')) {
    // A conflict comes as the console too, with what was typed.
    Object.assign(detail, { shouldSwap: true, isError: false });
    unsent.hidden = true;
    findPlace = notePlace(document.getElementById("referee"));
  } else if (status === 200 || ([403, 404].includes(status) && detail.requestConfig.elt.hidden)) {
    // The duel has ended, dropped to plays or been removed, or the session or the role has ended.
    detail.shouldSwap = false;
    location.assign(responseURL);
  }
});
document.addEventListener("htmx:sendError", warn);
document.addEventListener("htmx:responseError", warn);

document.addEventListener("htmx:afterSwap", ({ detail }) => {
  if (detail.requestConfig.elt.hidden) return findPlace(document.getElementById("referee"));
  followStep();
  showStage();
});

// How much of the window the clock covers. The heading that says who is acting stays just below.
function measureClock() {
  const clock = document.querySelector(".race-clock");
  const { position, top } = getComputedStyle(clock);
  const covered = position === "sticky" ? clock.offsetHeight + parseFloat(top) : 0;
  document.documentElement.style.setProperty("--clock", `${covered}px`);
  return covered;
}
new ResizeObserver(measureClock).observe(document.body);

// Scrolls as little as it can, but the top of a stage that is too tall matters more than its end.
function showStage() {
  const stage = document.getElementById("stage");
  const { top, bottom } = stage.getBoundingClientRect();
  scrollBy(0, Math.min(top - measureClock() - GAP_PX, Math.max(0, bottom - innerHeight)));
  stage.querySelector(".error, .errorlist")?.scrollIntoView({ block: "center" });
  stage.querySelector('[aria-invalid="true"]')?.focus();
}

// An open form is one entry in the browser's history, so Back closes it and stays on the console.
function followStep() {
  const { step, console: bare } = drawnFrom();
  if (step && location.pathname === bare) history.pushState({ pushed: true }, "", step);
  else if (!step && history.state?.pushed) history.back();
  else history.replaceState(history.state, "", step || bare);
}

// Going back must not undo the scroll to the stage.
history.scrollRestoration = "manual";
addEventListener("popstate", () => {
  const { step, console: bare } = drawnFrom();
  if (address() !== (step || bare)) htmx.ajax("GET", address(), { source: "#referee" });
});

// Someone else may be refereeing too. While a form is open there is no #catch-up, and it waits.
let heard = 0;
let requests = 0;
// Something other than the duel's version may have changed, such as a name or the referee's role.
let isInDoubt = false;

function catchUp() {
  const fetcher = document.getElementById("catch-up");
  if (!fetcher || requests || !(isInDoubt || heard > Number(drawnFrom().version))) return;
  isInDoubt = false;
  htmx.trigger(fetcher, "moved");
}

document.addEventListener("htmx:beforeRequest", ({ detail }) => {
  requests += 1;
  detail.xhr.addEventListener("loadend", () => {
    requests -= 1;
    setTimeout(catchUp, RETRY_MS);
  });
});

listen(drawnFrom().events, {
  onMessage(_live, version) {
    isInDoubt ||= version === heard;
    heard = version;
    catchUp();
  },
  onBreak(status) {
    isInDoubt ||= status > 0;
    catchUp();
  },
});

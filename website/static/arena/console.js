// The console works without this. It covers what htmx leaves undone.
import { listen } from "../duelmaster/listen.js";

const RETRY_MS = 1000;
const unsent = document.getElementById("unsent");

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
  } else if (status === 200 || (status === 403 && detail.requestConfig.elt.hidden)) {
    // The duel has ended or dropped to plays, or the session or the role has.
    detail.shouldSwap = false;
    location.assign(responseURL);
  }
});
document.addEventListener("htmx:sendError", warn);
document.addEventListener("htmx:responseError", warn);

document.addEventListener("htmx:afterSwap", ({ detail }) => {
  if (detail.requestConfig.elt.hidden) return;
  const stage = document.getElementById("stage");
  const refusal = stage.querySelector(".error, .errorlist");
  (refusal ?? stage).scrollIntoView({ block: refusal ? "center" : "nearest" });
  stage.querySelector('[aria-invalid="true"]')?.focus();
});

// Someone else may be refereeing too. While a form is open there is no #catch-up, and it waits.
const drawnFrom = () => document.getElementById("referee").dataset;
let heard = 0;
let requests = 0;

function fetchConsole() {
  const fetcher = document.getElementById("catch-up");
  if (fetcher && !requests) htmx.trigger(fetcher, "moved");
}

function catchUp() {
  if (heard > Number(drawnFrom().version)) fetchConsole();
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
    heard = version;
    catchUp();
  },
  // The role or the session has ended. Fetching the console leads to the page that says so.
  onBreak: (refused) => refused && fetchConsole(),
});

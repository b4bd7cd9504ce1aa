// The console works without this. It covers what htmx leaves undone.
const unsent = document.getElementById("unsent");

function warn({ detail }) {
  if (detail.requestConfig.elt.hidden) return; // A poll that fails is simply tried again.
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
  } else if (status === 200) {
    // The duel has ended or dropped to plays, or the session has.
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

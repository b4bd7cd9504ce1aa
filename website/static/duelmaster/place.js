// A part of the page is about to be replaced under someone who did not ask for it. This notes
// their place, and returns a function that finds it again in the new part.

const all = (part, selector) => [...part.querySelectorAll(selector)];

// Lists change their order, so a menu or a link is known by its words and whose it is.
function nameOf(element) {
  const owner = element.closest("[data-duellist]")?.dataset.duellist;
  return [owner, element.getAttribute("href") ?? element.textContent.trim()].join();
}

export function notePlace(old) {
  const top = scrollY;
  const sideways = all(old, ".sheet").map((sheet) => sheet.scrollLeft);
  const opened = all(old, "details[open] > summary").map(nameOf);
  const focused = old.contains(document.activeElement) && nameOf(document.activeElement);
  return (fresh) => {
    for (const summary of all(fresh, "summary")) {
      if (opened.includes(nameOf(summary))) summary.parentElement.open = true;
    }
    all(fresh, ".sheet").forEach((sheet, at) => (sheet.scrollLeft = sideways[at] ?? 0));
    const control = focused && all(fresh, "a, button, summary").find((one) => nameOf(one) === focused);
    if (control) control.focus({ preventScroll: true });
    // Only if the page has moved, since this would stop a scroll that a finger has begun.
    if (scrollY !== top) scrollTo({ top, behavior: "instant" });
  };
}

// Every page works without this. It adds the theme switch and a few conveniences.
const root = document.documentElement;

function storedTheme(theme) {
  try {
    if (theme) localStorage.setItem("theme", theme);
    return localStorage.getItem("theme");
  } catch {
    return theme; // Storage is switched off in this browser.
  }
}

// Set before the page is drawn, so that it does not flash. The admin site shares the key.
if (["light", "dark"].includes(storedTheme())) root.dataset.theme = storedTheme();

function themeSwitch(button) {
  button.hidden = false;
  button.addEventListener("click", () => {
    const systemIsDark = matchMedia("(prefers-color-scheme: dark)").matches;
    const isDark = root.dataset.theme ? root.dataset.theme === "dark" : systemIsDark;
    root.dataset.theme = storedTheme(isDark ? "light" : "dark");
  });
}

// A sheet has room for every entrant. Spare lines appear as the last one is reached.
function resultSheet(list) {
  const more = document.querySelector("[data-more]");
  const detail = document.querySelector("[data-detail]");
  const spare = [...list.querySelectorAll("[data-spare]")];
  const reveal = () => {
    const line = spare.shift();
    if (line) line.hidden = false;
    more.hidden = !spare.length;
    return line;
  };
  spare.forEach((line) => (line.hidden = true));
  more.hidden = !spare.length;
  more.addEventListener("click", () => reveal().querySelector("input").focus());
  list.addEventListener("input", (event) => {
    if (event.target.closest("li").nextElementSibling === spare[0]) reveal();
  });
  // On a phone, a sheet of places alone starts with just those two columns.
  foldWhileEmpty(list, "li > label:nth-of-type(n + 3) input", "places-only", detail);
  foldWhileEmpty(list, ".rare input", "plain", document.querySelector("[data-rare]"));
}

function foldWhileEmpty(list, inputs, folded, button) {
  const isFilled = (input) => (input.type === "checkbox" ? input.checked : input.value);
  if ([...list.querySelectorAll(inputs)].some(isFilled)) return;
  list.classList.add(folded);
  button.hidden = false;
  button.addEventListener("click", () => {
    list.classList.remove(folded);
    button.hidden = true;
  });
}

// A phone hides its scroll bars, so say when a table goes on.
function scrollHint(sheet) {
  const hint = Object.assign(document.createElement("p"), {
    className: "more-columns",
    textContent: "Scroll sideways for more →",
  });
  sheet.before(hint);
  new ResizeObserver(() => (hint.hidden = sheet.scrollWidth <= sheet.clientWidth + 1)).observe(sheet);
}

// A table that usually fits may not with large text. A keyboard can scroll only what it can reach.
function reachable(sheet) {
  new ResizeObserver(() => {
    if (sheet.hasAttribute("tabindex") || sheet.scrollWidth <= sheet.clientWidth) return;
    sheet.tabIndex = 0;
    requestAnimationFrame(() => scrollHint(sheet));
  }).observe(sheet);
}

// A long link is hard to select on a phone.
function copyable(input) {
  const row = Object.assign(document.createElement("div"), { className: "copyable" });
  const button = Object.assign(document.createElement("button"), {
    type: "button",
    className: "button",
    textContent: "Copy",
    ariaLive: "polite",
  });
  input.before(row);
  row.append(input, button);
  input.addEventListener("focus", () => input.select());
  button.addEventListener("click", () => {
    input.select();
    // `navigator.clipboard` needs HTTPS, which a laptop at the venue does not have.
    if (document.execCommand("copy")) button.textContent = "Copied";
    setTimeout(() => (button.textContent = "Copy"), 2000);
  });
}

function tickAll(box) {
  box.hidden = false;
  box.addEventListener("change", () => {
    document.getElementsByName(box.dataset.tickAll).forEach((one) => (one.checked = box.checked));
  });
}

function localZone(select) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if ([...select.options].some((option) => option.value === zone)) select.value = zone;
}

// A console that an account kept for use offline is not left for the next person.
// A pass's is not the account's, and taps that wait to be sent are never thrown away.
async function forgetConsoles() {
  const accounts = (name) => name.startsWith("console:/duels/");
  try {
    Object.keys(localStorage).filter(accounts).forEach((key) => localStorage.removeItem(key));
    if (isSecureContext) await Promise.all((await caches.keys()).filter(accounts).map((name) => caches.delete(name)));
  } catch {
    // Storage is switched off in this browser, so nothing was kept.
  }
}

function enhanceTables(within) {
  within.querySelectorAll(".sheet[tabindex]").forEach(scrollHint);
  within.querySelectorAll(".sheet:not([tabindex])").forEach(reachable);
}

// An import's preview arrives in place of its progress bar.
document.addEventListener("htmx:afterSwap", () => {
  const preview = document.querySelector("form.import");
  if (preview) enhanceTables(preview);
});

// live.js has put in a new part of the page.
document.addEventListener("redrawn", (event) => enhanceTables(event.target));

document.addEventListener("DOMContentLoaded", () => {
  enhanceTables(document);
  if (document.querySelector("[data-signed-out]")) forgetConsoles();
  document.querySelectorAll("[data-theme-switch]").forEach(themeSwitch);
  document.querySelectorAll("[data-print]").forEach((b) => b.addEventListener("click", () => print()));
  document.querySelectorAll("[data-tick-all]").forEach(tickAll);
  document.querySelectorAll("[data-local-zone]").forEach(localZone);
  document.querySelectorAll(".entrants").forEach(resultSheet);
  document.querySelectorAll("input[readonly]").forEach(copyable);
  // A question comes before its field, which on a phone may be a screen further down.
  document.querySelector('#slips, [aria-invalid="true"]')?.focus();
});

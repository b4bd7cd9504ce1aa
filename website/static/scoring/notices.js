// Everything that the console has to say shares one strip, whose size never changes. It shows the
// most pressing notice, and a tap on it lists them all in full.
import { $, button, el, isTooSoon, write } from "./draw.js";

let listed = [];
let changedAt = -Infinity;

// Each notice has `text`, and may have a `tone` and `choices`, which are pairs of label and action.
export function drawNotices(notices, quiet) {
  const [first] = notices;
  if (first?.text !== listed[0]?.text) changedAt = performance.now();
  listed = notices;
  const text = first ? `${notices.length > 1 ? `(1 of ${notices.length}) ` : ""}${first.text}` : "";
  write($("notice-text"), text);
  write($("quiet"), quiet);
  $("notice").className = first ? `note ${first.tone ?? ""}` : "quiet";
  $("open-notices").hidden = !first;
  $("quiet").hidden = Boolean(first);
  const choices = first?.choices ?? [];
  const [label, act] = choices.length === 1 ? choices[0] : ["Answer", openNotices];
  Object.assign($("notice-action"), { hidden: !choices.length, textContent: label });
  // The button may have been another notice's when the thumb set out for it.
  $("notice-action").onclick = () => (isTooSoon(changedAt) && notices.length > 1 ? openNotices() : act());
}

export function openNotices() {
  const choice = ([label, act]) =>
    button("named", () => {
      $("notices").close();
      act();
    }, label);
  $("notice-list").replaceChildren(...listed.map(({ text, tone = "", choices = [] }) =>
    el("div", { className: `note ${tone}` }, el("p", {}, text), choices.length > 0 && el("div", { className: "actions" }, ...choices.map(choice)))
  ));
  $("notices").showModal();
}

// A late entrant looks like someone else. `enter` is given the answer, and the name to show.
export function nameQuestion({ tap, like }, enter) {
  const typed = tap.play.duellist;
  return {
    text: `Is “${typed}” the same duellist as ${like.map((one) => one.described).join(" or ")}?`,
    choices: [
      ...like.map((one) => [`Yes, ${one.described}`, () => enter(`[${one.slug}]`, one.name)]),
      ["No, someone new", () => enter(typed, typed)],
    ],
  };
}

export function scenarioNotices(live, clock) {
  const untimed = live.needs_phase && !clock.phase && !live.closed;
  const hint = untimed ? ["Tap Phase to keep the clock: a collapse is timed by it."] : [];
  return [...live.outlook.due, ...hint].map((text) => ({ text }));
}

// The buttons for plays, on the pad and under More.
import { $, button, el, fill } from "./draw.js";

export const KEYS = { s: "shot", h: "hit", k: "kill", m: "mobility_kill", f: "firepower_kill", r: "ram", d: "driver_kill" };
export const REMOVES = { duel: "disqualifies them from this duel", championship: "expels them from the whole championship" };
const KILLS = ["kill", "mobility_kill", "firepower_kill"];

export const kindOf = (live, play) => live.plays.find((kind) => kind.play === play);

// A line of the scale for one method has a button of its own, which is the play with that method.
const byMethod = (kind) => kind.by_method.map((way) => ({ ...kind, ...way }));
const withMethods = (kind) => [kind, ...byMethod(kind)];

// The club's own plays, and the common ones that it has named for a method.
const ownPlays = (live) => live.plays.flatMap((kind) => (kind.own ? withMethods(kind) : byMethod(kind).filter((way) => way.named)));

// In a scenario these are the common plays that its scale has a line for.
function commonPlays(live) {
  const kinds = (plays) => plays.map((play) => kindOf(live, play));
  if (!live.scenario) return kinds([...(live.counts_shots ? ["shot", "hit"] : ["ram", "driver_kill"]), ...KILLS]);
  const wanted = (kind) => kind.priced || kind.play === "kill" || (live.counts_shots && ["shot", "hit"].includes(kind.play));
  return kinds(["shot", "hit", "ram", ...KILLS]).filter(wanted);
}

export function drawPlays(live, choose) {
  const playButton = (kind) => {
    const key = !kind.method && Object.keys(KEYS).find((letter) => KEYS[letter] === kind.play);
    const classes = `play-${kind.play}${kind.own || kind.named ? " own" : ""}${REMOVES[kind.removes] ? " removes" : ""}`;
    return button(classes, () => choose(kind), kind.label.replace(/^(Mobility|Firepower) kill$/, "$1"), key && el("kbd", { ariaHidden: "true" }, key));
  };
  $("pad").classList.toggle("staged", Boolean(live.scenario));
  $("stepper").hidden = !live.scenario;
  fill("own", live.scenario ? [] : ownPlays(live), playButton);
  fill("quick", [...(live.scenario ? ownPlays(live) : []), ...commonPlays(live)], playButton);
  fill("others", live.plays.filter((kind) => kind.play !== "enter").flatMap(withMethods), playButton);
}

// They are laid over the plays, so that the pad keeps its size.
export function drawThings(things, place) {
  $("skip").hidden = $("things").hidden = !things.length;
  fill("things", things, (thing) => button("", () => place(thing), thing.name));
}

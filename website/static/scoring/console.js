// The scorer's console. It turns taps into plays; every rule and score is the server's.
import { listen } from "../duelmaster/listen.js";
import { $, drawCars, drawOutlook, drawRecent, el, fill } from "./draw.js";
import { Queue } from "./queue.js";

const PHASES = 5;
const KEYS = { s: "shot", h: "hit", k: "kill", m: "mobility_kill", f: "firepower_kill", r: "ram", d: "driver_kill" };
const REMOVES = { duel: "disqualifies them from this duel", championship: "expels them from the whole championship" };
const TURNED_AWAY = { 403: "You can no longer score this duel. Reload to see why.", 404: "This duel has been removed, or is no longer yours to see." };

const setup = JSON.parse($("setup").textContent);
let live = setup.live;
let actor = null; // Stays chosen, so that the next shot is one tap.
let aiming = null; // A play that waits for its target.
let placing = null; // A play, and its target, that wait for the thing that it was done to.
let warning = "";
let turnedAway = ""; // Why the server will no longer let this console listen.

let queue;
try {
  queue = new Queue(setup, { onLive: accept, onChange: draw });
} catch (error) {
  $("prompt").textContent = "This browser is not letting the console save taps. Allow site data, then reload.";
  throw error;
}

function accept(latest) {
  if (latest.version >= live.version) live = latest;
}

const entrant = (id) => live.entrants.find((each) => each.id === id);
const kindOf = (play) => live.plays.find((kind) => kind.play === play);
const inSeatOrder = () => [...live.entrants].sort((a, b) => a.number - b.number);

function clock() {
  const rank = ({ turn, phase }) => (turn ?? 0) * 10 + (phase ?? 0);
  const ours = queue.pending.findLast((item) => item.tap.clock)?.tap.clock;
  const set = ours && (ours.back || rank(ours) > rank(live)) ? ours : live;
  return { turn: set.turn ?? (live.needs_turn ? 1 : null), phase: set.phase };
}

function send(tap, text) {
  warning = "";
  try {
    queue.add(tap, text, live.version);
    navigator.vibrate?.(15);
  } catch {
    warning = "That tap was NOT saved: this device has no room.";
  }
  draw();
}

function nextTurn(by) {
  const { turn, phase } = clock();
  send({ clock: { turn: Math.max(1, (turn ?? 0) + by), phase: phase && 1, back: by < 0 } }, "Clock");
}

function nextPhase() {
  const { turn, phase } = clock();
  const next = phase === PHASES ? { turn: turn + 1, phase: 1 } : { turn: turn ?? 1, phase: (phase ?? 0) + 1 };
  send({ clock: next }, "Clock");
}

function pick(id) {
  if (aiming && id !== actor) return record(aiming, id);
  [actor, aiming, placing, warning] = [id, null, null, ""];
  draw();
}

function choose(play) {
  const kind = kindOf(play);
  const wantsTarget = kind.target === "required" || (kind.target === "optional" && ($("aim").checked || play === "surrender"));
  $("more").close();
  warning = !actor ? "First tap who did it." : play === "award" && !$("amount").value ? "Give the award's points under More." : "";
  placing = null;
  aiming = !warning && wantsTarget ? play : null;
  if (warning || aiming) return draw();
  record(play);
}

// With no `thing` it asks for one, if the play has any. An empty one means that it was skipped.
function record(play, target, thing) {
  const kind = kindOf(play);
  placing = !thing && kind.things.length ? { play, target } : null;
  if (placing) {
    aiming = null;
    return draw();
  }
  if (/^\D?[1-9]\d{0,2},\d{3}/.test($("amount").value.trim())) {
    [aiming, warning] = [null, "Not saved. Under More, write the amount with no comma."];
    return draw();
  }
  if (REMOVES[kind.removes] && !confirm(`${entrant(actor).name}: ${kind.label}. This ${REMOVES[kind.removes]}. Record it?`)) return cancel();
  const typed = $("amount").value.trim().replace(",", ".").replace("−", "-") || (kind.repeats && times());
  if (kind.repeats && /\D/.test(times())) {
    [aiming, warning] = [null, "Not saved. The count must be a whole number."];
    return draw();
  }
  const details = { ...clock(), method: $("method").value, note: $("note").value };
  if (typed) details.amount = typed;
  if ($("shared").value) details.shared_with = [$("shared").value];
  if (thing?.thing) details.thing = thing.thing;
  const text = `${entrant(actor).name}: ${[kind.label, entrant(target)?.name, thing?.name, typed && `×${typed}`].filter(Boolean).join(", ")}`;
  $("times").value = 1;
  aiming = null;
  $("details").reset();
  send({ play: { play, duellist: actor, target, ...details } }, text);
}

const times = () => $("times").value.trim().replace(/^1$/, "");

function step(by) {
  $("times").value = Math.max(1, (parseInt($("times").value, 10) || 1) + by);
  warning = "";
  draw();
}

function rows() {
  const items = queue.items;
  const undoing = new Set(queue.pending.map((item) => item.tap.undo));
  const stored = new Set(live.recent.map((entry) => entry.tap));
  const waiting = items
    .filter((item) => item.answer || !(item.tap.clock || stored.has(item.tap.id)))
    .map((item) => ({
      id: item.tap.id,
      ours: !item.tap.undo,
      text: item.text,
      state: item.answer ? "refused" : "pending",
      detail: item.answer,
      asks: Boolean(item.like),
      action: item.answer ? "Dismiss" : item.tap.play && !undoing.has(item.tap.id) && "Undo",
    }));
  const recent = live.recent.map((entry) => ({
    id: String(entry.entry),
    ours: entry.device === queue.device,
    text: `${entry.when ? `${entry.when} · ` : ""}${entry.text}`,
    state: entry.doubt ? "doubt" : "stored",
    detail: [...entry.credits.map((credit) => `${credit.name} ${credit.points}`), entry.effect, entry.doubt].filter(Boolean).join(" · "),
    action: !live.closed && !undoing.has(String(entry.entry)) && !undoing.has(entry.tap) && "Undo",
  }));
  return [...waiting.reverse(), ...recent];
}

function act(row) {
  if (row.action === "Dismiss") queue.remove({ tap: { id: row.id } });
  else send({ undo: row.id }, `Undo ${row.text}`);
  warning = `${row.action === "Dismiss" ? "Dismissed" : "Undone"}: ${row.text}`;
  draw();
}

// Only this device's own, so that it never takes back what another scorer has just entered.
function undoLast() {
  const last = rows().find((row) => row.ours && row.action);
  if (last) return act(last);
  warning = "You have nothing to undo. Others' plays are in the list.";
  draw();
}

async function end() {
  $("more").close();
  if (queue.pending.length) warning = "Some taps have not been sent yet. End the duel when they have.";
  else if (queue.items.some((item) => item.like)) warning = "First say who the late entrant is.";
  else if (!setup.pass) location.href = $("end").dataset.page;
  else if (confirm("End the duel as it stands?")) {
    const { status, body } = await queue.request("close/", { version: live.version });
    if (status === 200) accept(body);
    else warning = body?.errors[0].detail ?? "No connection, so the duel is still open.";
  }
  draw();
}

function playButton(kind) {
  const key = Object.keys(KEYS).find((letter) => KEYS[letter] === kind.play);
  const label = kind.label.replace(/^(Mobility|Firepower) kill$/, "$1");
  return el("button", { className: `button play-${kind.play}${kind.own ? " own" : ""}${REMOVES[kind.removes] ? " removes" : ""}`, type: "button", onclick: () => choose(kind.play) }, label, key && el("kbd", { ariaHidden: "true" }, key));
}

// In a scenario its own plays come first, then the common ones that its scale has a line for.
function quickPlays() {
  const kills = ["kill", "mobility_kill", "firepower_kill"];
  if (!live.scenario) return [...(live.counts_shots ? ["shot", "hit"] : ["ram", "driver_kill"]), ...kills].map(kindOf);
  const wanted = (kind) => kind.priced || kind.play === "kill" || (live.counts_shots && ["shot", "hit"].includes(kind.play));
  return [...live.plays.filter((kind) => kind.own), ...["shot", "hit", "ram", ...kills].map(kindOf).filter(wanted)];
}

function thingButton(thing) {
  return el("button", { className: "button", type: "button", onclick: () => record(placing.play, placing.target, thing) }, thing.name);
}

// A late entrant looks like someone else. The answer is sent as a tap of its own.
function nameQuestion(item) {
  const { play } = item.tap;
  const choice = (label, duellist, name) => {
    const onclick = () => {
      queue.remove(item);
      send({ play: { ...play, duellist } }, `${name} enters`);
    };
    return el("button", { className: "button", type: "button", onclick }, label);
  };
  const question = `Is “${play.duellist}” the same duellist as ${item.like.map((one) => one.described).join(" or ")}?`;
  const yeses = item.like.map((one) => choice(`Yes, ${one.described}`, `[${one.slug}]`, one.name));
  const no = choice("No, someone new", play.duellist, play.duellist);
  return el("div", {}, el("p", {}, el("b", {}, question)), el("div", { className: "actions" }, ...yeses, no));
}

function prompt(shown) {
  if (warning) return warning;
  if (aiming) return `${entrant(actor).name}: ${kindOf(aiming).label}. Tap the target.`;
  if (placing) return `${entrant(actor).name}: ${kindOf(placing.play).label}. Which one?`;
  const extras = [$("method").value.replaceAll("_", " "), $("amount").value || (times() && `×${times()}`), entrant($("shared").value)?.name].filter(Boolean);
  if (extras.length) return `Next play: ${extras.join(", ")}`;
  return shown.length && actor ? `Last: ${shown[0].text}` : "Tap a duellist, then what they did.";
}

function draw() {
  if (!entrant(actor)) [actor, aiming, placing] = [null, null, null];
  if (placing && !kindOf(placing.play)) placing = null;
  const shown = rows();
  const { turn, phase } = clock();
  const waiting = queue.pending.length;
  const refused = shown.filter((row) => row.state === "refused" && !row.asks);
  $("turn").textContent = turn ? `Turn ${turn}` : "Start clock";
  $("phase").textContent = phase ? `Phase ${phase}` : "Phase";
  $("sync").textContent = waiting ? `${waiting} pending` : turnedAway ? "Stopped" : queue.problem ? "Offline" : "Saved";
  $("sync").className = waiting || turnedAway || queue.problem ? "sync waiting" : "sync";
  $("prompt").textContent = prompt(shown);
  $("prompt").className = warning || aiming || placing ? "asking" : "";
  for (const [id, text] of [
    ["trouble", queue.problem || turnedAway],
    ["refusal", refused.length ? `${refused[0].text}. ${refused[0].detail}` : ""],
    ["due", live.ending_due && `This duel can end on ${live.ending_due}.`],
  ]) {
    $(id).hidden = !text;
    $(id).firstElementChild.textContent = text;
  }
  $("closed").hidden = !live.closed;
  $("pad").hidden = $("clock").hidden = $("shortcuts").hidden = live.closed;
  $("nobody").hidden = !(aiming && kindOf(aiming).target === "optional");
  $("cancel").hidden = !(aiming || placing);
  $("skip").hidden = $("things").hidden = !placing;
  $("keys").hidden = Boolean(placing);
  $("stepper").hidden = !live.scenario;
  $("pad").classList.toggle("staged", Boolean(live.scenario));
  $("cars").classList.toggle("aiming", Boolean(aiming));
  fill("questions", queue.items.filter((item) => item.like), nameQuestion);
  $("questions").hidden = !$("questions").children.length;
  drawCars(inSeatOrder(), actor, pick);
  drawRecent(shown, act);
  drawOutlook(live.outlook, live.needs_phase && !phase && !live.closed && "Tap Phase to keep the clock: a collapse is timed by it.");
  fill("quick", quickPlays(), playButton);
  fill("own", live.plays.filter((kind) => kind.own && !live.scenario), playButton);
  fill("things", placing ? kindOf(placing.play).things : [], thingButton);
  fill("others", live.plays.filter((kind) => kind.play !== "enter"), playButton);
  fill("method", ["", ...live.methods], (method) => new Option(method.replaceAll("_", " ") || "Any", method));
  fill("shared", [["Nobody", ""], ...inSeatOrder().map((each) => [each.name, each.id])], (pair) => new Option(...pair));
}

function cancel() {
  [aiming, placing, warning] = [null, null, ""];
  draw();
}

// It is the queue's own requests that tell it of trouble, and that the trouble is over.
async function checkConnection() {
  const { status, body } = await queue.request(`?since=${live.version}`);
  if (status === 200) accept(body);
  draw();
}

function onBreak(status) {
  turnedAway = TURNED_AWAY[status] ?? "";
  checkConnection();
}

function onMessage(latest) {
  turnedAway = "";
  accept(latest);
  draw();
  if (queue.problem) checkConnection();
}

const BUTTONS = {
  turn: () => nextTurn(1),
  "turn-back": () => nextTurn(-1),
  phase: nextPhase,
  undo: undoLast,
  cancel,
  nobody: () => record(aiming),
  skip: () => record(placing.play, placing.target, {}),
  fewer: () => step(-1),
  oftener: () => step(1),
  "open-more": () => $("more").showModal(),
  "close-more": () => $("more").close(),
  dismiss: () => act(rows().find((row) => row.state === "refused" && !row.asks)),
  end,
  "end-now": end,
};
for (const [id, click] of Object.entries(BUTTONS)) $(id).onclick = click;
$("more").onclose = $("times").oninput = draw;
$("times").onfocus = () => $("times").select();
$("details").onsubmit = (event) => event.preventDefault();
$("late").onsubmit = (event) => {
  event.preventDefault();
  const [duellist, team] = [$("late-name").value, $("late-team").value];
  $("late").reset();
  $("more").close();
  send({ play: { play: "enter", duellist, team, ...clock() }, ask: true }, `${duellist} enters`);
};
addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || $("more").open || live.closed) return;
  if (event.target === $("times")) return event.key === "Enter" && $("times").blur();
  const key = event.key.toLowerCase();
  const seat = /^\d$/.test(key) && inSeatOrder()[(Number(key) + 9) % 10];
  if (seat) pick(seat.id);
  else if (KEYS[key]) choose(KEYS[key]);
  else ({ u: undoLast, t: BUTTONS.turn, p: nextPhase, o: BUTTONS["open-more"], escape: cancel })[key]?.();
});

draw();
queue.send();
listen(setup.events, { onMessage, onBreak });

// The scorer's console. It turns taps into plays; every rule and score is the server's.
import { listen } from "../duelmaster/listen.js";
import { clockOf, clockTap, inWords, isSameTime, phaseAfter, turnAfter } from "./clock.js";
import { clearDetails, detailsInWords, detailsOf, drawDetails, faultInDetails, stepTimes, wantsTarget } from "./details.js";
import { $, el, fill } from "./draw.js";
import { endDuel } from "./ending.js";
import { drawLatest, openLog, rowsOf } from "./log.js";
import { drawNotices, nameQuestion, openNotices, scenarioNotices } from "./notices.js";
import { forgetConsole, keepConsole, keepLive, keptLive } from "./offline.js";
import { drawPlays, drawThings, KEYS, kindOf, REMOVES } from "./pad.js";
import { Queue } from "./queue.js";
import { drawTiles, fitTiles } from "./tiles.js";
import { OwnTaps } from "./undoing.js";

const TURNED_AWAY = { 403: "You can no longer score this duel. Reload to see why.", 404: "This duel has been removed, or is no longer yours to see." };
const FULL_DEPTH = "This duel is at full depth. Its clock, shots and kills come from the referee's console. Tap checkpoints and awards here.";

const setup = JSON.parse($("setup").textContent);
const kept = await keptLive(setup.drawing);
let live = kept?.version > setup.live.version ? kept : setup.live;
let actor = null; // Stays chosen, so that the next shot is one tap.
let aiming = null; // A kind of play that waits for its target.
let placing = null; // A kind of play, and its target, that wait for the thing that it was done to.
let warning = "";
let turnedAway = ""; // Why the server will no longer let this console listen.

let queue;
try {
  queue = new Queue(setup, { onLive: accept, onChange: draw });
} catch (error) {
  $("prompt").textContent = "This browser is not letting the console save taps. Allow site data, then reload.";
  throw error;
}
const ownTaps = new OwnTaps(queue);

const entrant = (id) => live.entrants.find((each) => each.id === id);
const inSeatOrder = () => [...live.entrants].sort((a, b) => a.number - b.number);
const clock = () => clockOf(live, queue.pending);
const rows = () => rowsOf(live.recent, queue, live.closed);

function accept(latest) {
  if (latest.version < live.version) return;
  live = latest;
  ownTaps.follow(live);
  keepLive(live);
  draw({ isNews: true });
}

function say(text = "") {
  warning = text;
  draw();
}

function saving(change) {
  try {
    say(change());
    navigator.vibrate?.(15);
  } catch {
    say("That tap was NOT saved: this device has no room.");
  }
}

const send = (tap, text, move) => saving(() => ownTaps.add({ id: queue.add(tap, text, live.version), text, ...move }));

function moveClock(next) {
  const from = clock();
  const to = next(from);
  if (!isSameTime(from, to)) send(clockTap(from, to), `Clock to ${inWords(to)}`, { from, to });
}

function pick(id) {
  if (aiming && id !== actor) return record(aiming, id);
  if (aiming || placing) cancel();
  actor = id;
  say();
}

function choose(kind) {
  const needsTarget = kind.target === "required" || (kind.target === "optional" && (wantsTarget() || kind.play === "surrender"));
  const fault = actor ? faultInDetails(kind) : "First tap who did it.";
  $("more").close();
  [aiming, placing] = [!fault && needsTarget ? kind : null, null];
  if (fault || aiming) say(fault);
  else record(kind);
}

// With no `thing` it asks for one, if the play has any. An empty one means that it was skipped.
function record(kind, target, thing) {
  const fault = faultInDetails(kind);
  [aiming, placing] = [null, !fault && !thing && kind.things.length ? { kind, target } : null];
  if (fault || placing) return say(fault);
  const who = entrant(actor).name;
  if (REMOVES[kind.removes] && !confirm(`${who}: ${kind.label}. This ${REMOVES[kind.removes]}. Record it?`)) return cancel();
  const play = { play: kind.play, duellist: actor, target, thing: thing?.thing, ...clock(), ...detailsOf(kind) };
  clearDetails();
  send({ play }, `${who}: ${[kind.label, entrant(target)?.name, thing?.name, play.amount && `×${play.amount}`].filter(Boolean).join(", ")}`);
}

// Whatever was set for the play goes with it.
function cancel() {
  const dropped = detailsInWords();
  [aiming, placing] = [null, null];
  clearDetails();
  say(dropped && `Cancelled: ${dropped}`);
}

function dismiss(id) {
  const item = queue.find(id);
  if (!item) return;
  if (!item.held) ownTaps.drop(id);
  queue.remove(item);
}

function act(row) {
  if (row.action === "Dismiss") dismiss(row.id);
  else saving(() => ownTaps.undoPlay(row, live));
}

// A play that is half made is the last thing that the scorer did.
function undoLast() {
  if (aiming || placing || detailsInWords()) return cancel();
  saving(() => ownTaps.undoLast(live, rows().find((row) => row.ours && row.action)));
}

async function end() {
  $("more").close();
  cancel();
  say(await endDuel(queue, live, accept));
}

function answered(item) {
  if (!item.like) return { text: `${item.text}. ${item.answer}`, tone: "error", choices: [["OK", () => dismiss(item.tap.id)]] };
  return nameQuestion(item, (duellist, name) => {
    dismiss(item.tap.id);
    send({ play: { ...item.tap.play, duellist } }, `${name} enters`);
  });
}

// The most pressing first.
function notices() {
  const stopped = queue.refusal || turnedAway;
  return [
    stopped && { text: stopped, tone: "error", choices: [["Reload", () => location.reload()]] },
    ...queue.items.filter((item) => item.answer).map(answered),
    live.ending_due && { text: `This duel can end on ${live.ending_due}.`, tone: "success", choices: [["End it", end]] },
    ...scenarioNotices(live, clock()),
    queue.isOffline && { text: "No connection. Keep scoring: taps are saved on this device." },
    setup.full_depth && { text: FULL_DEPTH, choices: $("referee") ? [["Referee", () => $("referee").click()]] : [] },
  ].filter(Boolean);
}

function prompt(shown) {
  const details = detailsInWords();
  const begun = (kind) => `${entrant(actor).name}: ${[kind.label, details].filter(Boolean).join(", ")}.`;
  if (warning) return warning;
  if (aiming) return `${begun(aiming)} Tap the target.`;
  if (placing) return `${begun(placing.kind)} Which one?`;
  if (details) return `Next play: ${details}`;
  return shown.length && actor ? `Last: ${shown[0].text}` : "Tap a duellist, then what they did.";
}

function drawTop() {
  const { turn, phase } = clock();
  const waiting = queue.pending.length;
  const state = waiting ? `${waiting} pending` : turnedAway || queue.refusal ? "Stopped" : queue.isOffline ? "Offline" : "Saved";
  const running = live.entrants.filter((each) => each.running).length;
  $("name").textContent = live.name;
  document.title = `Scoring ${live.name} · Duelmaster`;
  $("turn").textContent = turn ? `Turn ${turn}` : "Start clock";
  $("phase").textContent = phase ? `Phase ${phase}` : "Phase";
  Object.assign($("sync"), { textContent: state, className: state === "Saved" ? "sync" : "sync waiting" });
  drawNotices(notices(), `${running} of ${live.entrants.length} running · Scale: ${live.scale}`);
}

function draw({ isNews = false } = {}) {
  if (!entrant(actor)) [actor, aiming, placing] = [null, null, null];
  const shown = rows();
  const isAsking = Boolean(aiming || placing || detailsInWords());
  drawTop();
  Object.assign($("prompt"), { textContent: prompt(shown), className: warning || isAsking ? "asking" : "" });
  $("closed").hidden = !live.closed;
  $("nobody").hidden = aiming?.target !== "optional";
  $("cancel").hidden = !isAsking;
  $("cars").classList.toggle("aiming", Boolean(aiming));
  drawTiles(inSeatOrder(), actor, pick);
  drawLatest(shown, { isNews, act, onMoved: () => say("Nothing was undone: the list had just changed. Tap again.") });
  fill("outlook", live.outlook.reports, (one) => el("li", { className: one.alert ? "alert" : "" }, el("b", {}, one.name), ` ${one.state}`));
  drawPlays(live, choose);
  drawThings(placing?.kind.things ?? [], (thing) => record(placing.kind, placing.target, thing));
  drawDetails(live.methods, inSeatOrder());
}

// It is the queue's own requests that tell it of trouble, and that the trouble is over.
async function checkConnection() {
  const { status, body } = await queue.request(`?since=${live.version}`);
  if (status === 200) accept(body);
  draw();
}

function onBreak(status) {
  turnedAway = TURNED_AWAY[status] ?? "";
  if (turnedAway) forgetConsole();
  checkConnection();
}

function onMessage(latest) {
  turnedAway = "";
  accept(latest);
  if (queue.isOffline || queue.refusal) checkConnection();
}

function step(by) {
  stepTimes(by);
  say();
}

const BUTTONS = {
  turn: () => moveClock((now) => turnAfter(now, 1)),
  "turn-back": () => moveClock((now) => turnAfter(now, -1)),
  phase: () => moveClock(phaseAfter),
  undo: undoLast,
  cancel,
  nobody: () => record(aiming),
  skip: () => record(placing.kind, placing.target, {}),
  fewer: () => step(-1),
  oftener: () => step(1),
  "open-log": () => openLog(queue, live, act),
  "open-notices": openNotices,
  "open-more": () => $("more").showModal(),
  "close-more": () => {
    $("more").close();
    cancel();
  },
  end,
};
for (const [id, click] of Object.entries(BUTTONS)) $(id).onclick = click;
$("more").oncancel = cancel;
$("times").oninput = () => say();
$("times").onfocus = () => $("times").select();
$("details").onsubmit = (event) => {
  event.preventDefault();
  $("more").close();
  say();
};
$("late").onsubmit = (event) => {
  event.preventDefault();
  const [duellist, team] = [$("late-name").value, $("late-team").value];
  $("late").reset();
  $("more").close();
  send({ play: { play: "enter", duellist, team, ...clock() }, ask: true }, `${duellist} enters`);
};
addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || document.querySelector("dialog[open]") || live.closed) return;
  if (event.target === $("times")) return event.key === "Enter" && $("times").blur();
  const key = event.key.toLowerCase();
  const seat = /^\d$/.test(key) && inSeatOrder()[(Number(key) + 9) % 10];
  if (seat) pick(seat.id);
  else if (KEYS[key]) choose(kindOf(live, KEYS[key]));
  else ({ u: undoLast, t: BUTTONS.turn, p: BUTTONS.phase, o: BUTTONS["open-more"], escape: cancel })[key]?.();
});

// A browser may fill a form in again on a reload.
clearDetails();
ownTaps.follow(live);
draw();
fitTiles();
queue.send();
listen(setup.events, { onMessage, onBreak });
keepConsole(setup.worker).then(() => keepLive(live));

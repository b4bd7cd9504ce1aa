// What "Undo last" takes back: this device's own taps, latest first, plays and the clock alike.
// It keeps its own list, since the server lists only the latest plays and none of the clock.
import { clockOf, clockTap, isSameTime } from "./clock.js";
import { COPY } from "./offline.js";

const MOST = 200;

export class OwnTaps {
  constructor(queue) {
    this.queue = queue;
  }

  // Oldest first. Each has its tap's `id` and `text`. A play has its `entry` once it is stored.
  // A move of the clock has `from` and `to`.
  get all() {
    return JSON.parse(localStorage.getItem(COPY)) ?? [];
  }

  set all(taps) {
    try {
      localStorage.setItem(COPY, JSON.stringify(taps.slice(-MOST)));
    } catch {
      localStorage.removeItem(COPY); // A list with a tap missing would undo the wrong one.
    }
  }

  add(own) {
    this.all = [...this.all, own];
  }

  drop(id) {
    this.all = this.all.filter((own) => own.id !== id);
  }

  // Notes which have been stored, and drops those that someone has since undone.
  follow(live) {
    const entries = new Map(live.recent.map((one) => [one.tap, one.entry]));
    const oldest = Math.min(...live.recent.filter((one) => !one.doubt).map((one) => one.entry));
    const undone = (own) => own.entry >= oldest && own.entry <= live.version && !entries.has(own.id);
    this.all = live.closed ? this.all.filter((own) => this.queue.find(own.id)) : this.all
      .filter((own) => !undone(own))
      .map((own) => ({ ...own, entry: entries.get(own.id) ?? own.entry }));
  }

  // `id` is a tap's, or the number of an entry that no tap made. Returns what to tell the scorer.
  undoPlay({ id, text }, live) {
    this.queue.takeBack(id, `Undo ${text}`, live.version);
    this.drop(id);
    return `Undone: ${text}`;
  }

  undoClock({ id, text, from, to }, live) {
    const now = clockOf(live, this.queue.pending);
    const waiting = this.queue.find(id);
    this.drop(id);
    if (waiting?.unsent || waiting?.answer) this.queue.remove(waiting);
    else if (isSameTime(now, to)) this.queue.add(clockTap(now, from, id), `Undo ${text}`, live.version);
    else return "Another scorer has moved the clock since you did, so it stays.";
    return `Undone: ${text}`;
  }

  // `listed` is this device's latest play in the log, for when the list here has been cleared.
  undoLast(live, listed) {
    const last = this.all.at(-1) ?? listed;
    if (!last) return "You have nothing to undo. Others' plays are under All plays.";
    return last.to ? this.undoClock(last, live) : this.undoPlay(last, live);
  }
}

// The latest plays, under the tiles, and the list of all of them.
import { $, button, el, fill, isTooSoon } from "./draw.js";

// Newest first: this console's taps that are not stored, then `entries`, which are.
export function rowsOf(entries, queue, closed) {
  const undoing = new Set(queue.pending.map((item) => item.tap.undo));
  const stored = new Set(entries.map((entry) => entry.tap));
  const waiting = queue.items
    .filter((item) => item.answer || !(item.tap.clock || stored.has(item.tap.id) || stored.has(item.tap.undo)))
    .map((item) => ({
      id: item.tap.id,
      text: item.text,
      state: item.answer ? "refused" : "pending",
      detail: item.answer,
      action: item.tap.play && (item.held || !item.answer) ? "Undo" : item.answer && "Dismiss",
    }));
  const recent = entries.map((entry) => {
    const id = entry.tap || String(entry.entry);
    return {
      id,
      ours: entry.device === queue.device,
      text: `${entry.when ? `${entry.when} · ` : ""}${entry.text}`,
      state: undoing.has(id) ? "undoing" : entry.doubt ? "doubt" : "stored",
      detail: [entry.doubt, ...entry.credits.map((credit) => `${credit.name} ${credit.points}`), entry.effect].filter(Boolean).join(" · "),
      action: !closed && !undoing.has(id) && "Undo",
    };
  });
  return [...waiting.reverse(), ...recent];
}

function line(row, act) {
  return el("li", { className: row.state },
    el("span", { title: row.text },
      ["pending", "undoing"].includes(row.state) && el("span", { className: "tag" }, "Pending"),
      ` ${row.text} `,
      row.detail && el("small", {}, row.detail),
    ),
    row.action && button("slim", () => act(row), row.action),
  );
}

// Rows are of one height, so their buttons stay put, but news from the server can change which
// play is beside each. This has the id in each place, and when news last changed it.
let places = [];

export function drawLatest(rows, { isNews, act, onMoved }) {
  places = rows.map(({ id }, at) => (places[at]?.id === id ? places[at] : { id, changedAt: isNews ? performance.now() : -Infinity }));
  fill("recent", rows, (row, at) => line(row, () => (isTooSoon(places[at].changedAt) ? onMoved() : act(row))));
}

// It is drawn once, when it is whole, and then holds still whatever anyone scores.
export async function openLog(queue, live, act) {
  const list = el("ol", { id: "all-plays", className: "log" });
  const say = (text) => Object.assign($("log-note"), { textContent: text, hidden: !text });
  $("all-plays").replaceWith(list);
  say("Fetching the plays…");
  $("log").showModal();
  const entries = await everyPlay(queue);
  if (!list.isConnected) return;
  say(entries ? "" : "No connection, so these are only the latest.");
  list.append(...rowsOf(entries ?? live.recent, queue, live.closed).map((row) =>
    line(row, () => {
      $("log").close();
      act(row);
    })
  ));
}

async function everyPlay(queue) {
  const entries = [];
  for (let page = 1; ; page += 1) {
    const { status, body } = await queue.request(`plays/?page_size=500&page=${page}`);
    if (status !== 200) return null;
    entries.push(...body.results);
    if (!body.next) return entries.reverse();
  }
}

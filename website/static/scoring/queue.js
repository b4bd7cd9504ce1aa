// Taps wait here until the server has answered for them. Each has a key of its own in
// localStorage, so a reload loses none and two tabs cannot overwrite each other's.

const RETRY_MS = 1000;
const TIMEOUT_MS = 8000;
const KEPT = {
  held: "It came too late to count, and went to the referee.",
  contested: "Another scorer had already credited that loss. Your claim went to the referee.",
  asked: "Not entered yet. Say who this is.",
};

// crypto.randomUUID is withheld on plain HTTP. getRandomValues is not.
export function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(10));
  return "t" + [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

export class Queue {
  constructor(setup, { onLive, onChange }) {
    Object.assign(this, { setup, onLive, onChange });
    this.prefix = `duelmaster:${setup.duel}:`;
    this.problem = "";
    this.sending = false;
    this.device = localStorage.getItem("duelmaster:device") ?? randomId();
    localStorage.setItem("duelmaster:device", this.device);
    addEventListener("online", () => this.send());
    addEventListener("storage", () => this.onChange());
  }

  // Oldest first. One with an `answer` was refused or held, and stays until it is dismissed.
  get items() {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(this.prefix))
      .map((key) => JSON.parse(localStorage.getItem(key)))
      .filter(Boolean)
      .sort((a, b) => a.order - b.order);
  }

  get pending() {
    return this.items.filter((item) => !item.answer);
  }

  add(tap, text, seen) {
    const order = (this.items.at(-1)?.order ?? 0) + 1;
    this.save({ order, text, tap: { ...tap, id: randomId(), device: this.device, seen } });
    this.send();
  }

  save(item) {
    localStorage.setItem(this.prefix + item.tap.id, JSON.stringify(item));
    this.onChange();
  }

  remove(item) {
    localStorage.removeItem(this.prefix + item.tap.id);
    this.onChange();
  }

  // One at a time, in order. With no answer, the same tap goes again: the server hears it once.
  async send() {
    if (this.sending) return;
    this.sending = true;
    clearTimeout(this.retry);
    try {
      for (let item; (item = this.pending[0]); ) {
        const { status, body } = await this.request("taps/", item.tap);
        if (status === 200) this.onLive(body.live);
        if (status === 200 && body.outcome === "stored") this.remove(item);
        else if (status === 200 && body.outcome === "asked") this.save({ ...item, answer: KEPT.asked, like: body.likenesses[0].like });
        else if (status === 200) this.save({ ...item, answer: KEPT[body.outcome] });
        else if (status === 400 || status === 404) this.save({ ...item, answer: `Refused: ${body.errors[0].detail}` });
        else break;
      }
    } finally {
      this.sending = false;
      if (this.pending.length) this.retry = setTimeout(() => this.send(), RETRY_MS);
    }
  }

  // Never throws. Status 0 means that there was no answer of ours, as behind a shop's log-in page.
  async request(path, body) {
    const csrf = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "";
    const headers = { "Content-Type": "application/json", "X-CSRFToken": csrf };
    if (this.setup.pass) headers.Authorization = `Pass ${this.setup.pass}`;
    const stop = new AbortController();
    const timer = setTimeout(() => stop.abort(), TIMEOUT_MS);
    let answer = { status: 0 };
    try {
      const method = body ? "POST" : "GET";
      const options = { method, headers, body: JSON.stringify(body), signal: stop.signal, cache: "no-store" };
      const response = await fetch(this.setup.api + path, options);
      answer = { status: response.status, body: response.status === 204 ? null : await response.json() };
    } catch {
      // The status stays 0.
    }
    clearTimeout(timer);
    this.note(answer, Boolean(body));
    return answer;
  }

  note({ status, body }, wrote) {
    const before = this.problem;
    if (status === 401 || status === 403) {
      this.problem = this.setup.pass || status === 403 ? body.errors[0].detail : "You are signed out. Reload to sign in.";
    } else if (status === 0 || status === 429 || status >= 500) {
      this.problem = "No connection. Keep scoring: taps are saved on this device.";
    } else if (wrote || !this.pending.length) {
      this.problem = "";
    }
    if (this.problem !== before) this.onChange();
  }
}

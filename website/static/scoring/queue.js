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
    this.isOffline = false;
    this.refusal = ""; // Why the server takes no taps from this console.
    this.sending = false;
    this.device = localStorage.getItem("duelmaster:device") ?? randomId();
    localStorage.setItem("duelmaster:device", this.device);
    addEventListener("online", () => this.send());
    addEventListener("storage", () => this.onChange({ isNews: true }));
  }

  // Oldest first. One with an `answer` was refused or held, and stays until it is dismissed.
  // One that is `unsent` has never left this device.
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

  find(id) {
    return JSON.parse(localStorage.getItem(this.prefix + id));
  }

  // Returns the tap's id.
  add(tap, text, seen, order = (this.items.at(-1)?.order ?? 0) + 1) {
    const id = randomId();
    this.save({ order, text, unsent: true, tap: { ...tap, id, device: this.device, seen } });
    queueMicrotask(() => this.send());
    return id;
  }

  // A play that is taken back is never sent again. If it was ever sent, it may have arrived though
  // no answer did, so an undo goes in its place. The server then undoes it, withdraws it from the
  // referee, or turns it away when it comes.
  takeBack(id, text, seen) {
    const item = this.find(id);
    const cannotCount = item && (item.unsent || (item.answer && !item.held));
    if (!cannotCount) this.add({ undo: id }, text, seen, item?.order);
    if (item) this.remove(item);
  }

  save(item) {
    localStorage.setItem(this.prefix + item.tap.id, JSON.stringify(item));
    this.onChange();
  }

  remove(item, cause) {
    localStorage.removeItem(this.prefix + item.tap.id);
    this.onChange(cause);
  }

  // One at a time, in order. With no answer, the same tap goes again: the server hears it once.
  async send() {
    if (this.sending) return;
    this.sending = true;
    clearTimeout(this.retry);
    try {
      for (let item; (item = this.pending[0]); ) {
        if (item.unsent) this.save(item = { ...item, unsent: false });
        const { status, body } = await this.request("taps/", item.tap);
        if (![200, 400, 404].includes(status)) break;
        if (status === 200) this.onLive(body.live);
        this.settle(item, body);
      }
    } finally {
      this.sending = false;
      if (this.pending.length) this.retry = setTimeout(() => this.send(), RETRY_MS);
    }
  }

  settle(item, { outcome, likenesses, errors }) {
    // It may have been taken back while it was on its way.
    if (outcome === "stored" || !this.find(item.tap.id)) this.remove(item, { isNews: true });
    else if (errors) this.save({ ...item, answer: `Refused: ${errors[0].detail}` });
    else if (outcome === "asked") this.save({ ...item, answer: KEPT.asked, like: likenesses[0].like });
    else this.save({ ...item, answer: KEPT[outcome], held: true });
  }

  // Never throws. Status 0 means that there was no answer of ours, as behind a shop's log-in page.
  async request(path, body, isRetry = false) {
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
    if (answer.status === 403 && answer.body.errors[0].detail.startsWith("CSRF") && !isRetry) {
      // The token's cookie has gone since this page was sent, or kept. Fetching the page sets another.
      await fetch(location.pathname, { method: "HEAD" }).catch(() => {});
      return this.request(path, body, true);
    }
    this.note(answer, Boolean(body));
    return answer;
  }

  note({ status, body }, wrote) {
    const before = [this.isOffline, this.refusal].join();
    this.isOffline = status === 0 || status === 429 || status >= 500;
    if (status === 401 || status === 403) {
      this.refusal = this.setup.pass || status === 403 ? body.errors[0].detail : "You are signed out. Reload to sign in.";
    } else if (!this.isOffline && (wrote || !this.pending.length)) {
      this.refusal = "";
    }
    if ([this.isOffline, this.refusal].join() !== before) this.onChange();
  }
}

// Listens to one of the site's feeds for as long as the page can be seen. Every feed
// begins with how things now stand, so after any break it is enough to open it again.

const FIRST_RETRY_MS = 1000;
const LAST_RETRY_MS = 15000;
// The server speaks every 15 seconds. A connection can die with no error, as when Wi-Fi drops.
const SILENCE_MS = 35000;

// An EventSource does not tell.
async function statusOf(address) {
  try {
    return (await fetch(address, { method: "HEAD" })).status;
  } catch {
    return 0;
  }
}

// `onMessage` gets each event's data and id. `onBreak` gets the status with which the server
// turned it away, or 0 if there was no answer.
// Returns `stop`, and `listeners`, which says how many are listening to this server.
export function listen(address, { onMessage, onBreak = () => {} }) {
  const stopped = new AbortController();
  let source, timer;
  let retry = FIRST_RETRY_MS;
  let listeners = 0;

  function close() {
    source?.close();
    clearTimeout(timer);
  }

  function expect() {
    clearTimeout(timer);
    timer = setTimeout(broke, SILENCE_MS);
  }

  // The browser would try again by itself, but not after a refusal, and all at the same moment.
  async function broke() {
    const refused = source?.readyState === EventSource.CLOSED;
    close();
    timer = setTimeout(open, retry * (0.5 + Math.random() / 2));
    retry = Math.min(2 * retry, LAST_RETRY_MS);
    onBreak(refused ? await statusOf(address) : 0);
  }

  // Over plain HTTP a browser has six connections to a site, so a hidden tab gives its one back.
  function open() {
    close();
    if (document.hidden) return;
    source = new EventSource(address);
    source.onerror = broke;
    source.onmessage = (event) => {
      retry = FIRST_RETRY_MS;
      expect();
      onMessage(JSON.parse(event.data), Number(event.lastEventId));
    };
    source.addEventListener("listeners", (event) => {
      listeners = Number(event.data);
      expect();
    });
    expect();
  }

  const until = { signal: stopped.signal };
  document.addEventListener("visibilitychange", open, until);
  addEventListener("online", open, until);
  addEventListener("offline", broke, until);
  open();
  return {
    listeners: () => listeners,
    stop() {
      stopped.abort();
      close();
    },
  };
}

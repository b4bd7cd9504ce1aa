// Ending the duel. An official has a page for it. A pass holder has none, and is asked here.
import { $ } from "./draw.js";

const STILL_OPEN = "No connection, so the duel is still open.";

// Returns why it was not ended, if there is a reason to give.
export async function endDuel(queue, live, accept) {
  if (queue.pending.length) return "Some taps have not been sent yet. End the duel when they have.";
  if (queue.items.some((item) => item.like)) return "First say who the late entrant is.";
  const asked = await queue.request("ending/");
  if (asked.status !== 200) return reason(asked);
  if (!queue.setup.pass) return location.assign($("end").dataset.page);
  if (!confirm(question(asked.body))) return;
  const closed = await queue.request("close/", { version: live.version });
  return closed.status === 200 ? accept(closed.body) : reason(closed);
}

const reason = ({ body }) => body?.errors?.[0].detail ?? STILL_OPEN;

function question({ who_wins, held, if_all_counted }) {
  const lines = held.map((tap) => `• ${tap.text}${tap.if_counted && ` This decides first place. If it counts: ${tap.if_counted}`}`);
  return [
    held.length > 0 && ["Held for the referee, and not counted:", ...lines].join("\n"),
    if_all_counted && `Together they decide first place. If they count: ${if_all_counted}`,
    held.length > 0 && "Ask a referee to add each or set it aside, or end the duel without them.",
    `End the duel as it stands? ${who_wins}`,
  ].filter(Boolean).join("\n\n");
}

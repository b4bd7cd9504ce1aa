// The duel's clock, as it will be once this console's waiting taps have arrived.

const PHASES = 5;
const rank = ({ turn, phase }) => (turn ?? 0) * 10 + (phase ?? 0);

export const isSameTime = (one, other) => rank(one) === rank(other);

export function clockOf(live, pending) {
  const set = pending.map((item) => item.tap.clock).filter(Boolean);
  const { turn, phase } = set.reduce((now, next) => (next.back || rank(next) > rank(now) ? next : now), live);
  return { turn: turn ?? (live.needs_turn ? 1 : null), phase: phase ?? null };
}

export const turnAfter = ({ turn, phase }, by) => ({ turn: Math.max(1, (turn ?? 0) + by), phase: phase && 1 });

export const phaseAfter = ({ turn, phase }) => (phase === PHASES ? { turn: turn + 1, phase: 1 } : { turn: turn ?? 1, phase: (phase ?? 0) + 1 });

export const clockTap = (from, to, reverses) => ({ clock: { ...to, back: rank(to) < rank(from), reverses } });

export const inWords = ({ turn, phase }) => (phase ? `turn ${turn}, phase ${phase}` : `turn ${turn}`);

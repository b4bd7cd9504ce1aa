"""A played duel as pages and consoles show it. Every figure here comes from the rules."""

from collections.abc import Iterable, Mapping
from functools import cached_property

from msgspec.structs import replace

from duellists.models.roster import Duellist
from eventlog.streams import History
from rules_engine.core.figures import plain, signed
from rules_engine.core.text import and_list
from rules_engine.duel.arena.actions import NextPhase
from rules_engine.duel.arena.events import ActionTaken
from rules_engine.duel.play import COMMON, FIREPOWER, MOBILITY, Play, victim_of
from rules_engine.duel.results import as_it_stands
from rules_engine.duel.scale import Removal
from rules_engine.duel.scoring import story
from rules_engine.duel.scoring.checks import methods_of
from rules_engine.duel.scoring.events import PlayRecorded
from rules_engine.duel.scoring.placing import Call
from rules_engine.duel.scoring.scoreboard import Scoreboard
from rules_engine.duel.scoring.timeline import PlaySlot
from rules_engine.duel.stream import DuelState
from tournaments.duels.scoring.answers import (
    Live,
    LiveEntrant,
    LiveOutlook,
    PlayButton,
    ShownHeldTap,
    ShownPlay,
    ShownSlot,
    WordedPlay,
)
from tournaments.duels.scoring.features import ShownFeature, outlook_shown, things_shown
from tournaments.duels.scoring.models import HeldTap
from tournaments.duels.scoring.operations import scoring_of
from tournaments.duels.scoring.removing_plays import VERDICTS
from tournaments.results.projections.duels import conditions_of

_RECENT = 30


def when(play: Play, in_rounds: bool = False) -> str:
    if not play.turn:
        return ""
    if in_rounds:
        return f"R{play.turn}"
    return f"T{play.turn}.{play.phase}" if play.phase else f"T{play.turn}"


def worded(scoreboard: Scoreboard, one: story.ScoredPlay, names: Mapping[str, str]) -> WordedPlay:
    effects = {
        VERDICTS.get(one.outcome.removal, ""): one.outcome.removal,
        f"prestige {one.outcome.prestige:+}": one.outcome.prestige,
    }
    return {
        "turn": one.play.turn,
        "phase": one.play.phase,
        "when": when(one.play),
        "text": story.sentence(scoreboard, one.play, names, one.outcome.completes_kill),
        "effect": ", ".join(filter(effects.get, effects)).capitalize(),
        "credits": [{"name": names[who], "points": signed(p)} for who, p in one.outcome.credits],
    }


def who_won(standing: Iterable[LiveEntrant]) -> str:
    first = [row["name"] for row in standing if row["place"] == 1]
    return f"{and_list(first or ['Nobody'])} {'share first place' if first[1:] else 'wins'}."


class DuelView:
    def __init__(self, history: History[DuelState]) -> None:
        self.history = history
        self.played = scoring_of(history)

    @cached_property
    def duellists(self) -> dict[str, Duellist]:
        ruled_on = (who for r in self.played.docket.rulings.values() for who in r.parties())
        return Duellist.with_removed({*self.played.scoreboard.entrants, *ruled_on})

    @cached_property
    def names(self) -> dict[str, str]:
        return {id: duellist.name for id, duellist in self.duellists.items()}

    @cached_property
    def things(self) -> dict[str, ShownFeature]:
        return things_shown(self.played.scoreboard)

    def outlook(self) -> LiveOutlook:
        """Nothing falls due once the duel is over."""
        shown = outlook_shown(self.played.outlook())
        return shown if self.history.state.is_open else shown | {"due": []}

    def thing_of(self, play: Play) -> str:
        return self.things[play.thing].name if play.thing in self.things else ""

    @property
    def call_reason(self) -> str:
        return self.played.closed.call.reason if self.played.closed else ""

    @cached_property
    def told(self) -> list[story.ScoredPlay]:
        return self.history.state.told

    def standing(self, if_called: Call | None = None) -> list[LiveEntrant]:
        """Best first, with places and scores as ruled."""
        duel, results = self.history.state, {}
        if duel.docket.rulings or not duel.is_open:
            lines = as_it_stands(self.history.id, duel, conditions_of(duel), if_called)
            results = {result.duellist: result for result in lines}
        counted = self.played.switches.counts_shots
        rows: list[LiveEntrant] = []
        for entrant, place, score, place_points in self.played.placings(call=if_called):
            duellist, result = self.duellists[entrant.duellist], results.get(entrant.duellist)
            ruled = score if result is None or result.score is None else result.score
            rows.append(
                {
                    "id": duellist.id,
                    "duellist": duellist.slug,
                    "name": duellist.name,
                    "number": list(self.played.scoreboard.entrants).index(duellist.id) + 1,
                    "team": entrant.team,
                    "place": result.place if result else place,
                    "status": result.status.value if result else "",
                    "score": plain(ruled),
                    "place_points": plain(place_points),
                    "multiplier": plain(self.played.scoreboard.pricer.levels.get(duellist.id, 1)),
                    "condition": story.condition(entrant),
                    "running": entrant.running,
                    "mobility": MOBILITY in entrant.halves,
                    "firepower": FIREPOWER in entrant.halves,
                    "shots": entrant.shots if counted else None,
                    "hits": entrant.hits if counted else None,
                    "kills": result.kills if result else entrant.kills,
                    "combatants_killed": entrant.combatants_killed,
                    "died": entrant.dead,
                }
            )
        return sorted(rows, key=lambda row: (row["place"] is None, row["place"] or 0))

    def immobilising(self, duellist: str) -> set[int]:
        """The plays by which a duellist stopped vehicles that nobody went on to kill."""
        entrants = self.played.scoreboard.entrants
        return {
            one.entry
            for one in self.told
            if one.outcome.immobilises and entrants[victim_of(one.play)].immobilised_by == duellist
        }

    def entries(self, told: Iterable[story.ScoredPlay]) -> list[ShownPlay]:
        return [
            {
                **self._worded(one),
                "entry": one.entry,
                "tap": one.tap,
                "play": one.play.kind,
                "duellist": self.duellists[one.play.duellist].slug,
                "target": self.duellists[one.play.target].slug if one.play.target else None,
                "amount": plain(one.play.amount),
                "device": self.played.plays[one.entry].device,
                "method": one.play.method,
                "thing": self.thing_of(one.play),
                "doubt": one.doubt,
            }
            for one in told
        ]

    def timeline(self, slots: Iterable[PlaySlot]) -> list[ShownSlot]:
        scoreboard, docket = self.played.scoreboard, self.played.docket
        told, aside = {one.entry: one for one in self.told}, docket.overturned()

        def words(play: Play) -> str:
            return story.sentence(scoreboard, play, self.names)

        def voided(play: Play) -> WordedPlay:
            return {
                "turn": play.turn,
                "phase": play.phase,
                "when": when(play, self.in_rounds),
                "text": words(play),
                "credits": [],
                "effect": "",
            }

        return [
            {
                "entry": slot.entry,
                **(voided(slot.play) if slot.void else self._worded(told[slot.entry])),
                "void": slot.void,
                "doubt": "" if slot.void else told[slot.entry].doubt,
                "was": words(slot.original) if _rewritten(slot) else "",
                "rulings": [
                    {"number": n, "kind": docket.rulings[n].kind(), "in_force": n not in aside}
                    for n in slot.rulings
                ],
            }
            for slot in slots
        ]

    def doubts(self) -> list[ShownPlay]:
        return self.entries(one for one in self.told if one.doubt)

    def held(self) -> list[ShownHeldTap]:
        rows = list(HeldTap.objects.filter(duel=self.history.id, settled=False))
        plays = {row.tap: row.body.play for row in rows}
        for entry, stored in enumerate(self.history.entries if rows else (), 1):
            if isinstance(stored.event, PlayRecorded):
                plays[str(entry)] = plays[stored.event.tap] = stored.event.play
        return [
            {
                "tap": row.tap,
                "text": self._unchecked(row.body.play)
                or f"Undo: {self._unchecked(plays.get(row.body.undo)) or 'a play never stored'}",
                "arrived_at": row.arrived_at,
            }
            for row in rows
        ]

    @property
    def in_rounds(self) -> bool:
        """A gamebook duel keeps time in rounds, which have no phases."""
        duel = self.history.state
        return duel.ruleset.dice == "gamebook" and bool(duel.fight and not duel.fight.dropped)

    @cached_property
    def last_round(self) -> int | None:
        """Of a gamebook duel. Damage lands as a round ends, so its clock may be one further on."""
        if not (self.in_rounds and (fight := self.history.state.fight)):
            return None
        for entry, event in reversed(fight.entries.items()):
            if isinstance(event, ActionTaken) and not fight.is_void(entry):
                turn = fight.arena.turn
                return turn - 1 if isinstance(event.action, NextPhase) else turn
        return None

    def live(self) -> Live:
        played, scoreboard = self.played, self.played.scoreboard
        is_open = self.history.state.is_open
        due = played.ending_due if is_open else None
        # A play in doubt stays listed, however old, so that it can be undone.
        recent = [one for one in self.told[:-_RECENT] if one.doubt] + self.told[-_RECENT:]
        return {
            "name": self.history.state.heading.name,
            "version": self.history.version,
            "closed": not is_open,
            "ending": played.closed.ending if played.closed else due,
            "ending_due": story.ENDINGS[due] if due else "",
            "turn": played.turn,
            "phase": played.phase,
            "scale": played.scale.name,
            "needs_turn": scoreboard.needs_turn,
            "counts_shots": played.switches.counts_shots,
            "in_teams": played.switches.in_teams,
            "entrants": self.standing(),
            "recent": self.entries(reversed(recent)),
            "plays": list(map(self._button, scoreboard.plays)),
            "methods": methods_of(scoreboard),
            "scenario": scoreboard.scenario.name,
            "needs_phase": any(one.breaches for one in scoreboard.things()),
            "outlook": self.outlook(),
        }

    def _button(self, play: str) -> PlayButton:
        scoreboard = self.played.scoreboard
        kind, on = scoreboard.plays[play], scoreboard.scenario.plays_on.get(play)
        lines = [line for line in scoreboard.scale.lines if line.play == play]
        return {
            "play": play,
            "label": kind.label,
            "target": kind.target,
            "repeats": kind.repeats,
            "own": play not in COMMON,
            "priced": bool(lines),
            "removes": next((line.removes for line in lines if line.removes), Removal.NONE),
            "things": [
                {"thing": one.key, "name": one.name}
                for one in self.things.values()
                if one.kind == on
            ],
            "by_method": [
                {"method": one.method, "label": one.label, "target": one.target, "named": one.named}
                for one in (scoreboard.scale.method_buttons(play, kind) if lines else ())
            ],
        }

    def _worded(self, one: story.ScoredPlay) -> WordedPlay:
        said = worded(self.played.scoreboard, one, self.names)
        return said | {"when": when(one.play, self.in_rounds)}

    def _unchecked(self, play: Play | None) -> str:
        """A held play was never checked, so it may name someone who is not in the duel."""
        if play is None:
            return ""
        written = {who: who for who in (play.duellist, play.target, *play.shared_with)}
        by_slug = {duellist.slug: duellist.name for duellist in self.duellists.values()}
        return story.sentence(self.played.scoreboard, play, written | by_slug | self.names)


def _rewritten(slot: PlaySlot) -> bool:
    """A pardon changes none of a play's words."""
    return replace(slot.play, pardoned=False) != slot.original

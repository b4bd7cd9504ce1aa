"""Whatever a duel keeps up as it goes must equal what a cold replay works out in one pass."""

from contextlib import suppress
from decimal import Decimal
from random import Random

from benchmarks.bot import Match, Tally
from rules_engine.core.errors import Refused
from rules_engine.duel import stream
from rules_engine.duel.arena import fight as fights
from rules_engine.duel.arena.actions import NextPhase
from rules_engine.duel.arena.luck import luck_in
from rules_engine.duel.deciding import actions, plays
from rules_engine.duel.play import Play
from rules_engine.duel.rulings.deciding import on_duel
from rules_engine.duel.rulings.on_duellists import Disqualified, PointsAdjusted
from rules_engine.duel.rulings.on_plays import PlayAmended, PlayVoided
from rules_engine.duel.rulings.on_record import Overturned
from rules_engine.duel.scales.library import shipped
from rules_engine.duel.scoring import running_score


def figures(duel):
    played, fight = duel.played, duel.fight
    return {
        "told": list(duel.told),
        "entrants": {who: one.copy() for who, one in played.scoreboard.entrants.items()},
        "sheet": played.sheet(),
        "superseded": played.superseded,
        "arena": fight.arena.copy(),
        "doubts": fight.doubts,
        "luck": luck_in(fight),
    }


class Meddled(Match):
    """The bot's duel, with undos and rulings anywhere in its past, copied as a server copies it."""

    def __init__(self, seed):
        super().__init__(seed, Tally())
        self.scale, self.events = shipped()["nova"], []

    def _store(self, events):
        self.events += events
        for event in events:
            stream.evolve(self.live, event)

    def step(self, player):
        duel, pick = self.live, self.random.choice
        recent = self.random.choice((3, 3, 30, 300))
        action, play = pick([*duel.fight.entries][-recent:]), pick(duel.told[-recent:])
        who, number = pick(duel.entrants), len(duel.docket.rulings) + 1
        ruled = {"number": number, "reason": "So ruled"}
        hit = pick([one for one in duel.told if one.play.kind == "hit"] or [play])
        flagged = pick([one for one in duel.told if one.doubt] or [hit])
        choices = {
            lambda: actions.act(duel, player.action(duel.fight.arena), roller=self._die): 50,
            lambda: actions.act(duel, NextPhase(), roller=self._die): 25,
            lambda: plays.record(duel, Play(pick(("checkpoint", "ring")), who)): 8,
            lambda: actions.undo(duel, action): 8,
            lambda: plays.undo(duel, play.entry): 4,
            lambda: [on_duel(duel, PlayVoided(pick((hit, play, flagged)).entry, **ruled))]: 4,
            lambda: [on_duel(duel, PlayAmended(play.entry, Play("hit", who, "a"), **ruled))]: 2,
            lambda: [on_duel(duel, Overturned(self.random.randint(1, number), **ruled))]: 2,
            lambda: [on_duel(duel, PointsAdjusted(who, Decimal(3), **ruled))]: 1,
            lambda: [on_duel(duel, Disqualified(who, **ruled))]: 0.3,
            lambda: plays.restate(duel, shipped()[pick(("nova", "kills"))]): 0.5,
        }
        [choice] = self.random.choices([*choices], [*choices.values()])
        with suppress(Refused):
            self._store(choice())


def replayed(events, monkeypatch):
    """With nothing saved on the way, and nothing worked out until the end."""
    with monkeypatch.context() as never:
        never.setattr(fights, "ENTRIES_BETWEEN_SAVES", 10**6)
        never.setattr(running_score, "PLAYS_BETWEEN_SAVES", 10**6)
        cold = stream.DuelState()
        for event in events:
            stream.evolve(cold, event)
        return figures(cold)


def test_a_duel_that_is_copied_undone_and_ruled_on_equals_its_cold_replay(monkeypatch):
    monkeypatch.setattr(fights, "ENTRIES_BETWEEN_SAVES", 5)
    monkeypatch.setattr(running_score, "PLAYS_BETWEEN_SAVES", 3)
    doubted = undone = 0
    for seed in range(12):
        match, sometimes = Meddled(seed), Random(seed)
        match._open()
        player = match.player(match.random)
        for _ in range(20):
            left, as_left = match.live, figures(match.live)
            match.live = left.copy()
            for _ in range(sometimes.choice((1, 2, 25))):
                if match.live.fight.arena.present():
                    match.step(player)
            assert figures(match.live) == replayed(match.events, monkeypatch), seed
            assert figures(left) == as_left, seed
            played = match.live.played
            assert played.latest_slots(7) == played.timeline()[-7:], seed
        doubted += len(match.live.fight.doubts)
        undone += len(match.live.played.undone)
    assert doubted
    assert undone

"""A duel from a script: one play a clause, as `duellist play [target] [key=value ...]`."""

from decimal import Decimal

from rules_engine.core.figures import plain
from rules_engine.duel import stream
from rules_engine.duel.deciding import plays
from rules_engine.duel.play import Play
from rules_engine.duel.scales.checks import from_toml
from rules_engine.duel.scales.library import shipped
from rules_engine.duel.scoring.events import Switches
from rules_engine.duel.scoring.placing import Call
from tests.rules_engine.given import fold

_READ = {"turn": int, "phase": int, "amount": Decimal, "shared_with": tuple}


def parse(clause):
    words = [word for word in clause.split() if "=" not in word]
    pairs = (word.split("=") for word in clause.split() if "=" in word)
    return Play(words[1], words[0], *words[2:], **{k: _READ.get(k, str)(v) for k, v in pairs})


def play(duel, script, **origin):
    for clause in filter(str.strip, script.split(";")):
        fold(duel, plays.record(duel, parse(clause), plays.TapOrigin(**origin)))
    return duel


def played(scale, script="", entrants="abc", **switches):
    scale = shipped().get(scale) or from_toml(f'name = "Ours"\n{scale}')
    events = stream.begin(
        club="c",
        championship=None,
        slug="s",
        heading=stream.Heading("D"),
        scale=scale,
        switches=Switches(**switches),
    )
    entering = "".join(f"{name} enter;" for name in entrants)
    return play(fold(stream.DuelState(), events), entering + script)


def closed(duel, **call):
    return fold(duel, plays.close(duel.played, Call(**call), duel.fight))


def scores(duel):
    return {each.entrant.duellist: plain(each.score) for each in duel.played.placings()}


def places(duel):
    return {each.entrant.duellist: each.place for each in duel.played.placings()}

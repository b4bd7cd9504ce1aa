"""The arenas that a club has described, in its programmes and its latest duels."""

from collections.abc import Iterator

import msgspec

from eventlog import store
from eventlog.chain import sha256
from rules_engine.duel.staging import Staging
from tournaments.duels.scales.library import played_duels
from tournaments.results.models.championships import Championship
from tournaments.results.projections.duels import DUEL

_LATEST = 50


def arenas_of(club: str) -> dict[str, Staging]:
    found: dict[str, Staging] = {}
    for one in _stagings(club):
        if one and one.features:
            key = sha256(msgspec.json.encode((one.scenario, one.arena, one.features)))[:12]
            found.setdefault(key, one)
    return found


def _stagings(club: str) -> Iterator[Staging | None]:
    for championship in Championship.objects.filter(club=club)[:_LATEST]:
        yield championship.programme.setting.staging
        for stage in championship.programme.stages:
            yield stage.setting.staging
            yield from (heat.setting.staging for heat in stage.heats)
    ids = list(played_duels(club).values_list("id", flat=True)[:_LATEST])
    for history in store.load_many(DUEL, ids).values():
        yield history.state.played.scale.staging if history.state.played else None

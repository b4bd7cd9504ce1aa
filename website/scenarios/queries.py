"""The scale, and so the scenario, that is in force somewhere."""

from eventlog import store
from rules_engine.championship.programmes.programme import Setting
from rules_engine.duel.scale import Scale
from tournaments.duels.scoring.operations import scoring_of
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel
from tournaments.results.projections.duels import DUEL
from website.kit.championships import numbered


def setting_in(championship: Championship, number: int | None) -> Setting:
    programme = championship.programme
    if number is None:
        return programme.setting
    return programme.setting_of(numbered(programme.stages, number))


def scale_in(duel: Duel) -> tuple[Scale, int]:
    """With the duel's version."""
    history = store.load(DUEL, duel.id)
    return scoring_of(history).scale, history.version

"""A heading that is filled in from a page may name its round or arena with a blank."""

from msgspec.structs import replace

from duellists.roster.hiding import BLANK, NameBlanker
from rules_engine.championship.stream import ChampionshipState
from rules_engine.core.divisions import division_label
from rules_engine.duel.stream import Heading
from tournaments.results.models.duels import Duel


def heading_behind(
    sent: Heading, club: str, championship: str | None, state: ChampionshipState
) -> Heading:
    """With the stored name, round, division and arena that its blanks stand for."""
    if not any(BLANK in text for text in (sent.name, sent.round, sent.division, sent.arena)):
        return sent
    in_club = Duel.objects.filter(club=club).order_by("opened")
    beside = in_club.filter(championship=championship)
    programme = state.proceedings.programme
    heats = [heat for stage in programme.stages for heat in stage.heats]
    settings = [programme.setting, *(stage.setting for stage in programme.stages)]
    settings += [heat.setting for heat in heats]

    # A multiplier names either a round or a duel.
    multiplied = [one.round for one in state.rule.multipliers]
    names = [heat.name for draw in state.proceedings.draws.values() for heat in draw.heats]
    names += [*multiplied, *beside.values_list("name", flat=True)]
    rounds = [stage.name for stage in programme.stages]
    rounds += [*multiplied, *beside.values_list("round", flat=True)]
    divisions = [division_label(setting.division) for setting in settings]
    divisions += in_club.values_list("division", flat=True)
    arenas = [*(setting.arena for setting in settings), *in_club.values_list("arena", flat=True)]

    blanker = NameBlanker.in_club(club)
    return replace(
        sent,
        name=blanker.behind("name", sent.name, [*names, *rounds]),
        round=blanker.behind("round", sent.round, rounds),
        division=blanker.behind("division", sent.division, divisions),
        arena=blanker.behind("arena", sent.arena, arenas),
    )

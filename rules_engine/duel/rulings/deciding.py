"""Whether a draft may become a ruling: the checks that every kind shares, around its own."""

from collections.abc import Collection, Container, Mapping

from msgspec.structs import replace

from rules_engine.core.errors import Refused
from rules_engine.core.figures import check_points
from rules_engine.core.text import clean_text
from rules_engine.duel.docket.docket import Docket
from rules_engine.duel.docket.effects import AddPoints, Disqualify, Effect
from rules_engine.duel.rulings.case import Case, Level
from rules_engine.duel.rulings.ruling import Ruling
from rules_engine.duel.stream import DuelState


def on_duel(duel: DuelState, draft: Ruling) -> Ruling:
    require_level(draft, Level.DUEL)
    voided_by = duel.docket.voided_by()
    if voided_by and not draft.ALLOWED_ON_VOID_DUEL:
        raise Refused(f"This duel is void. Overturn ruling {voided_by} first.")
    return decided(Case.of_duel(duel), draft)


def in_club(docket: Docket, draft: Ruling, known: Container[str]) -> Ruling:
    """`known` are the club's members, and those who have fought in its duels."""
    require_level(draft, Level.CLUB)
    return decided(Case(Level.CLUB, docket, known), draft)


def require_level(draft: Ruling, level: Level) -> None:
    if level not in draft.LEVELS:
        raise Refused(f"A ruling of this kind cannot be made on a {level}.", "kind")


def decided(case: Case, draft: Ruling) -> Ruling:
    ruling = draft.checked(case)
    for field, duellist in ruling.named_by_field():
        if duellist not in case.entrants:
            raise Refused("That duellist did not take part.", field)
    for effect in ruling.effects():
        _require_possible(case, effect)
    return replace(ruling, reason=clean_text(ruling.reason, "reason"))


def _require_possible(case: Case, effect: Effect) -> None:
    match effect:
        case AddPoints(duellist, points):
            if case.level is Level.DUEL and case.lines[duellist].points is None:
                message = "There is no score here to adjust. Set the result, or adjust the table."
                raise Refused(message, "points")
            check_points(points, "points")
        case Disqualify(struck=True) if case.level is not Level.CHAMPIONSHIP:
            raise Refused("Only a championship's disqualification strikes results.", "struck")


def as_recorded(draft: Ruling, entrants: Collection[str], merges: Mapping[str, str]) -> Ruling:
    """The draft, naming each merged duellist by a profile that took part."""
    profiles = {merges.get(who, who): who for who in sorted(entrants)}
    profiles.update((who, who) for who in entrants)

    def recorded(who: str) -> str:
        return profiles.get(who) or profiles.get(merges.get(who, who), who)

    return draft.with_parties(recorded)

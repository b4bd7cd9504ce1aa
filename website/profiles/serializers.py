from fractions import Fraction
from typing import Annotated, Any, NotRequired, TypedDict

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from duellists.models.clubs import Club
from duellists.models.roster import Duellist
from rules_engine.careers.handbook import Listing
from rules_engine.careers.ledgers import Ace
from rules_engine.core.declaring import as_answer
from rules_engine.duel.arena.luck import Luck
from rules_engine.duel.variants.ruleset import System
from rules_engine.people.postings import CASH, PRESTIGE
from tournaments.careers.profiles import rivals, splits
from tournaments.careers.profiles.ledger_lines import LedgerLine, ledger_lines
from tournaments.careers.profiles.profile import FormerClub, Profile
from tournaments.careers.profiles.rivals import Rival
from tournaments.careers.profiles.splits import Split
from tournaments.results.models.championships import Championship
from tournaments.sponsors.contracts.queries import Dealings
from website.contracts.serializers import DealingsSerializer
from website.kit import api
from website.kit.declared_serializers import Using, serializer_for
from website.profiles import charts
from website.profiles.character_serializers import CharacterSerializer
from website.rulesets.careers import CharacterSheet, career_luck, character_sheet


@extend_schema_field({"type": "number"})
class NumberField(serializers.Field[Any, Any, Any, Any]):
    """A balance has at most two decimals, which JSON keeps."""

    def to_representation(self, value: Any) -> int | float:
        return int(value) if value == int(value) else float(value)


class MomentSerializer(serializers.Serializer[Any]):
    duel = serializers.CharField(source="appearance.duel.slug")
    played_on = serializers.DateField(source="appearance.result.played_on", allow_null=True)
    rating = api.FigureField()
    wp = api.FigureField()
    sp = api.FigureField()
    tha = api.FigureField()
    cka = api.FigureField()


class LedgerLineSerializer(serializers.Serializer[Any]):
    day = serializers.DateField(source="posting.day", allow_null=True)
    account = serializers.CharField(source="posting.account")
    amount = NumberField(source="posting.amount")
    balance = NumberField()
    rule = serializers.CharField(source="posting.rule")
    duel = serializers.CharField(source="duel.slug", allow_null=True)
    championship = serializers.CharField(source="championship.slug", allow_null=True)
    contract = api.FigureField(source="posting.contract")
    entry = serializers.IntegerField(source="posting.entry", allow_null=True)


Balance = Annotated[Fraction, Using(NumberField)]


@as_answer(about="From `skills` on, the fields are absent unless the club plays the campaign game.")
class WholeCareer(TypedDict):
    duellist: Duellist
    club: Club
    former_clubs: list[FormerClub]
    moving_to: Club | None
    character: Annotated[Profile, Using(CharacterSerializer)]
    handbook: Listing | None
    rating: int | None
    titles: list[Championship]
    splits: dict[str, list[Split]]
    rivals: list[Rival]
    nemeses: list[Duellist]
    favourite_victims: list[Duellist]
    history: list[Annotated[charts.CareerPoint, Using(MomentSerializer)]]
    luck: Annotated[Luck | None, "Over duels whose designs are public."]
    sheet: NotRequired[
        Annotated[CharacterSheet, "Absent with neither the campaign game nor scores."]
    ]
    sponsorship: Annotated[Dealings, Using(DealingsSerializer)]
    contract_options: list[str]
    skills: NotRequired[dict[str, int]]
    tha_estimate: NotRequired[str | None]
    prestige: NotRequired[Balance]
    cash: NotRequired[Balance]
    skill_points: NotRequired[dict[str, Balance]]
    debts: NotRequired[dict[str, Balance]]
    aces: NotRequired[list[Ace]]
    ledger: NotRequired[list[Annotated[LedgerLine, Using(LedgerLineSerializer)]]]


WholeCareerSerializer = serializer_for(WholeCareer)


def whole_career(profile: Profile, campaign: bool, system: System | None = None) -> dict[str, Any]:
    duellist, met = profile.duellist, rivals.rivals_of(profile)
    rating = getattr(duellist, "rating", None)
    career: WholeCareer = {
        "duellist": duellist,
        "club": duellist.club,
        "character": profile,
        "rivals": met,
        "former_clubs": profile.former_clubs,
        "moving_to": profile.moving_to,
        "handbook": profile.listing,
        "rating": rating.value if rating else None,
        "titles": [row.championship for row in profile.titles],
        "splits": {by: splits.splits(profile.appearances, by) for by in splits.CUTS},
        "nemeses": [rival.duellist for rival in rivals.nemeses(met)],
        "favourite_victims": [rival.duellist for rival in rivals.favourite_victims(met)],
        "luck": career_luck(profile),
        "history": charts.moments(profile),
        "sponsorship": profile.dealings,
        "contract_options": profile.dealings.option_names,
    }
    if (sheet := character_sheet(profile, system)).scores or campaign:
        career["sheet"] = sheet
    if campaign:
        ledgers = profile.ledgers
        career |= {
            "skills": profile.skilled.skills,
            "tha_estimate": profile.tha_estimate or None,
            "prestige": ledgers.balances[PRESTIGE],
            "cash": ledgers.balances[CASH],
            "skill_points": ledgers.skill_points,
            "debts": ledgers.debts,
            "aces": ledgers.aces,
            "ledger": ledger_lines(profile),
        }
    shown = WholeCareerSerializer(career, context={"campaign": campaign}).data
    return {key: value for key, value in shown.items() if key in career}

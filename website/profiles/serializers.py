from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from rules_engine.careers.handbook import Listing
from rules_engine.careers.ledgers import Ace
from rules_engine.duel.variants.ruleset import System
from rules_engine.people.postings import CASH, PRESTIGE
from tournaments.careers.profiles import rivals, splits
from tournaments.careers.profiles.ledger_lines import ledger_lines
from tournaments.careers.profiles.profile import FormerClub, Profile
from tournaments.careers.profiles.rivals import Rival
from tournaments.careers.profiles.splits import Split
from website.contracts.serializers import DealingsSerializer
from website.kit import api
from website.kit.declared_serializers import field_for
from website.profiles import charts
from website.profiles.character_serializers import CharacterSerializer
from website.rulesets.careers import CharacterSheet, career_luck, character_sheet
from website.rulesets.serializers import LuckSerializer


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


class WholeCareerSerializer(serializers.Serializer[Any]):
    """From `skills` on, the fields are absent unless the club plays the campaign game."""

    duellist = api.WhoSerializer()
    club = api.WhoSerializer()
    former_clubs = field_for(list[FormerClub])
    moving_to = api.WhoSerializer(allow_null=True)
    character = CharacterSerializer()
    handbook = field_for(Listing, allow_null=True)
    rating = serializers.IntegerField(allow_null=True)
    titles = api.WhoSerializer(many=True)
    splits = field_for(dict[str, list[Split]])
    rivals = field_for(list[Rival])
    nemeses = api.WhoSerializer(many=True)
    favourite_victims = api.WhoSerializer(many=True)
    history = MomentSerializer(many=True)
    luck = LuckSerializer(allow_null=True, help_text="Over duels whose designs are public.")
    sheet = field_for(
        CharacterSheet,
        required=False,
        help_text="Absent with neither the campaign game nor scores.",
    )
    sponsorship = DealingsSerializer()
    contract_options = serializers.ListField(child=serializers.CharField())
    skills = serializers.DictField(child=serializers.IntegerField(), required=False)
    tha_estimate = serializers.CharField(required=False, allow_null=True)
    prestige = NumberField(required=False)
    cash = NumberField(required=False)
    skill_points = serializers.DictField(child=NumberField(), required=False)
    debts = serializers.DictField(child=NumberField(), required=False)
    aces = field_for(list[Ace], required=False)
    ledger = LedgerLineSerializer(many=True, required=False)


def whole_career(profile: Profile, campaign: bool, system: System | None = None) -> dict[str, Any]:
    duellist, met = profile.duellist, rivals.rivals_of(profile)
    rating = getattr(duellist, "rating", None)
    career: dict[str, Any] = {
        "duellist": duellist,
        "club": duellist.club,
        "character": profile,
        "rivals": met,
        "former_clubs": profile.former_clubs,
        "moving_to": profile.moving_to,
        "handbook": profile.listing,
        "rating": rating and rating.value,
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

"""A career's ledgers, worked out in the order that things happened."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

from rules_engine.careers import awards, merged
from rules_engine.careers.awards import Award
from rules_engine.careers.characters import Character, IncidentRecorded, LineAdded, SkillRaised
from rules_engine.careers.deeds import Deeds
from rules_engine.careers.handbook import KILLS_PER_ACE
from rules_engine.championship.programmes.prizes import Prizes, share
from rules_engine.core.declaring import as_answer
from rules_engine.core.figures import plain
from rules_engine.core.text import ordinal
from rules_engine.duel.results import Result
from rules_engine.people import skills
from rules_engine.people.postings import CASH, GENERAL, PRESTIGE, Posting


class CareerFight(NamedTuple):
    """`sharing` is how many took this place."""

    result: Result
    deeds: Deeds
    championship: str = ""
    prizes: Prizes = Prizes()
    sharing: int = 1


class Payout(NamedTuple):
    """What a decided championship owes. It is paid after the duellist's last fight in it."""

    championship: str
    rank: int | None
    purse: Fraction
    fee: Fraction


@as_answer("title", "day")
class Ace(NamedTuple):
    title: str
    day: date | None
    duel: str = ""


class Ledgers:
    """`characters` has one for each merged profile, the survivor's first.

    `clone_cost` is given the posting for a clone, which says where the death comes from.
    """

    def __init__(
        self,
        characters: Sequence[Character],
        fights: Sequence[CareerFight],
        payouts: Iterable[Payout] = (),
        clone_cost: Callable[[Posting], Decimal] = lambda clone: Decimal(0),
        dealings: Iterable[Posting] = (),
    ) -> None:
        self.postings: list[Posting] = []
        self.balances = dict.fromkeys((PRESTIGE, CASH, GENERAL), Fraction(0))
        self.aces: list[Ace] = []
        # Where the postings now being made come from.
        self._source: dict[str, Any] = {}
        self._kills, self._clone_cost = 0, clone_cost
        self._created = characters[merged.with_skills(characters)].created
        first = self._created.skills if self._created else {}
        rides = skills.CYCLIST in first and skills.DRIVER not in first
        self._mount = skills.CYCLIST if rides else skills.DRIVER
        last = {fight.championship: fight for fight in fights if fight.result.fought}
        due = {last[p.championship].result.duel: p for p in payouts if p.championship in last}
        self._open(characters)
        for _, source, happening in sorted(
            _happenings(characters, fights, dealings), key=lambda one: one[0] or date.min
        ):
            self._source = source
            self._take(happening)
            if isinstance(happening, CareerFight) and (payout := due.get(happening.result.duel)):
                self._source = source | {"duel": ""}
                self._post([(CASH, payout.fee, "Appearance fee")])
                self._pay(payout.purse, payout.rank, happening.prizes)

    @property
    def skill_points(self) -> dict[str, Fraction]:
        return {name: left for name, left in self.balances.items() if name not in (PRESTIGE, CASH)}

    @property
    def debts(self) -> dict[str, Fraction]:
        """Spent, and since taken back or never had."""
        return {
            name: -left for name, left in self.balances.items() if left < 0 and name != PRESTIGE
        }

    def _open(self, characters: Sequence[Character]) -> None:
        for totals in (character.totals for character in characters):
            opening = {
                PRESTIGE: totals.prestige,
                CASH: totals.cash,
                GENERAL: Decimal(totals.skill_points),
            }
            self._post((name, Fraction(total), "Opening total") for name, total in opening.items())
            # The opening prestige already holds whatever these kills earned.
            self._count_kills(totals.vehicle_kills, earns=False)
        if created := self._created:
            bought = ", ".join(skills.rated(*skill) for skill in created.skills.items())
            self._post([(GENERAL, skills.STARTING_POINTS, "A new character")])
            self._post([(GENERAL, -created.cost, f"Starting skills: {bought}")])

    def _take(self, happening: object) -> None:
        match happening:
            case CareerFight(result, deeds, _, prizes, sharing):
                self._post(awards.for_fight(result, deeds, self._mount), prizes.prestige_times)
                self._post((PRESTIGE, amount, why) for amount, why in deeds.prestige)
                self._count_kills(result.kills or 0, prizes.prestige_times)
                self._pay(share(prizes.duel_purse, result.place, sharing), result.place, prizes)
                self._clone(bool(result.died))
            case IncidentRecorded(kills=kills, death=death):
                earned = [*awards.for_kills(kills, self._mount, kills)]
                earned += [awards.for_death(death)] if death else []
                # Prestige is fame, and nobody hears of an unconfirmed kill.
                self._post(earned if happening.confirmed else earned[1:])
                self._count_kills(happening.record.vehicle_kills)
                self._clone(bool(death))
            case SkillRaised(skill, level):
                why = f"{'Raised to' if level else 'Learnt'} {skills.rated(skill, level)}"
                paid = {skill: happening.from_skill, GENERAL: happening.from_general}
                self._post((name, -Fraction(spent), why) for name, spent in paid.items())
                self._post([(CASH, -happening.tuition, why)])
            case LineAdded(account, amount, reason):
                self._post([(account, Fraction(amount), reason)])
            case Posting(account, amount, rule):
                self._post([(account, amount, rule)])

    def _count_kills(self, kills: int, times: int = 1, earns: bool = True) -> None:
        self._kills += kills
        for nth in range(len(self.aces) + 1, self._kills // KILLS_PER_ACE + 1):
            title = awards.ace_title(nth)
            self.aces.append(Ace(title, self._source.get("day"), self._source.get("duel", "")))
            prestige = awards.ACE_PRESTIGE.get(nth, 0) if earns else 0
            self._post([(PRESTIGE, prestige, title)], times)

    def _pay(self, purse: Fraction, place: int | None, prizes: Prizes) -> None:
        """Each amount is whole cents, so that the lines add up to the total."""
        self._post([(CASH, round(purse, 2), f"Purse for {ordinal(place or 0)} place")])
        prestige = self.balances[PRESTIGE]
        if prizes.prestige_bonus and prestige >= awards.PRESTIGE_FOR_A_BONUS:
            bonus = round(purse * prestige / 100, 2)
            self._post([(CASH, bonus, f"Prestige bonus of {plain(prestige)}%")])

    def _clone(self, died: bool) -> None:
        if died:
            clone = Posting(CASH, Fraction(0), "A new clone", **self._source)
            self._post([(CASH, -Fraction(self._clone_cost(clone)), clone.rule)])

    def _post(self, earned: Iterable[Award], prestige_times: int = 1) -> None:
        for account, amount, rule in earned:
            if account == PRESTIGE and prestige_times != 1:
                amount, rule = amount * prestige_times, f"{rule}, times {prestige_times}"
            if amount:
                self.postings.append(Posting(account, Fraction(amount), rule, **self._source))
                self.balances[account] = self.balances.get(account, Fraction(0)) + amount


def _happenings(
    characters: Sequence[Character], fights: Sequence[CareerFight], dealings: Iterable[Posting]
) -> Iterator[tuple[date | None, dict[str, Any], object]]:
    """Each with its day and its source. Within a day, fights come first."""
    latest = None
    for fight in (fight for fight in fights if fight.result.fought):
        day = fight.result.played_on
        # An undated fight keeps its place after the one before it.
        latest = day or latest
        yield (
            latest,
            {"day": day, "duel": fight.result.duel, "championship": fight.championship},
            fight,
        )
    skilled = merged.with_skills(characters)
    for nth, character in enumerate(characters):
        for at, entry in character.entries.items():
            # Raises of skills that are set aside cost nothing.
            if nth == skilled or not isinstance(entry, SkillRaised):
                yield entry.day, {"day": entry.day, "entry": merged.entry_number(nth, at)}, entry
    for posting in dealings:
        yield posting.day, {"day": posting.day, "contract": posting.contract}, posting

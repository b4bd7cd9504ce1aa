"""Check-in, for entrants and for those who check the cars. No need says what a design holds."""

from collections.abc import Iterator
from typing import NamedTuple

from duellists.models.careers import ResultLine
from duellists.models.clubs import Duty
from duellists.models.roster import Duellist
from eventlog import showing, store
from rules_engine.championship.planned_settings import filed_as
from rules_engine.championship.programmes.proceedings import CarCheck, ChampionshipEntry
from rules_engine.championship.running.flow import Flow
from rules_engine.core.divisions import division_label, division_title
from tournaments.duels.seals.queries import Seals
from tournaments.garages.models import Submission
from tournaments.needs.kinds.own_duels import next_round
from tournaments.needs.need import Button, Need, button, joined
from tournaments.needs.person import Person
from tournaments.results.models.championships import Championship
from tournaments.results.projections.championships import CHAMPIONSHIP


class _Place(NamedTuple):
    """An entrant's place at check-in, for one division."""

    duellist: Duellist
    championship: Championship
    division: str
    submitted: Submission | None

    def need(self, title: str, buttons: list[Button], key: object = "") -> Need:
        detail = joined(self.championship, division_title(self.division))
        ids = f"{self.championship.id} {self.duellist.id} {self.division}"
        return Need(title, detail, buttons, [f"{ids} {key}"])

    def button(self, label: str, route: str) -> Button:
        slugs = self.championship.slug, self.duellist.slug
        return button(label, route, *slugs, division=self.division)


def to_submit(person: Person) -> Iterator[Need]:
    for place in _own_places(person):
        if not place.submitted:
            submit = place.button("Submit a design", "submit_design")
            yield place.need(f"{place.duellist} needs a car", [submit])


def changed_at_check_in(person: Person) -> Iterator[Need]:
    """Until the player sends another design, or fights in what the referee allowed."""
    for place in _own_places(person):
        if (row := place.submitted) and row.replaced_json:
            how = "swapped for a stock car" if row.car == CarCheck.STOCK else "amended"
            buttons = [
                button("See why", "entrant_cars", place.championship.slug, place.duellist.slug),
                place.button("Submit another", "submit_design"),
            ]
            yield place.need(f"{place.duellist}'s design was {how}", buttons, row.version)


def to_check(person: Person) -> Iterator[Need]:
    """Nothing is asked of an official who competes there, while its designs are sealed."""
    running = {one.id: one for one in person.running(Duty.RULE)}
    unchecked = Submission.objects.filter(championship__in=running, car=CarCheck.UNCHECKED)
    rows = unchecked.select_related("duellist").defer("design_json", "replaced_json")
    if not (found := list(rows.order_by("championship", "duellist__sort_name", "division"))):
        return
    sealed = {contest.id for contest in Seals(person.caller).contests}
    histories = store.load_many(CHAMPIONSHIP, {row.championship_id for row in found} - sealed)
    placed = {(id, who) for id, one in histories.items() for who in one.state.proceedings.placed()}
    for row in found:
        if (row.championship_id, row.duellist_id) in placed:
            place = _Place(row.duellist, running[row.championship_id], row.division, row)
            check = place.button("Check it", "judge_design")
            yield place.need(f"{row.duellist} has submitted a design", [check], row.version)


def _own_places(person: Person) -> Iterator[_Place]:
    """For each entrant's next duel, unless the entrant has already fought in that division."""
    entries = list(person.entries())
    own = {"championship__in": {one.id for _, one, _ in entries}, "duellist__in": person.duellists}
    lines = ResultLine.objects.filter(**own)
    fought = set(showing.values(lines, "championship", "duellist", "division"))
    designs: dict[tuple[str, str], dict[str, Submission]] = {}
    for row in Submission.objects.filter(**own):
        designs.setdefault((row.championship_id, row.duellist_id), {})[row.division] = row
    begun = {(championship, duellist) for championship, duellist, _ in fought}
    for duellist, championship, flow in entries:
        ids, entry = (championship.id, duellist.id), flow.proceedings.entries.get(duellist.id)
        # A club that checks cars on paper, or not at all, wants no design here.
        if ids not in designs and (ids in begun or not entry or entry.car):
            continue
        division = _next_division(flow, duellist.id)
        is_settled = (*ids, filed_as(division or "")) in fought or (ids in begun and not flow.cards)
        if division is not None and not is_settled:
            yield _Place(duellist, championship, division, designs.get(ids, {}).get(division))


def _next_division(flow: Flow, duellist: str) -> str | None:
    """None if no duel lies ahead, or the next is under way."""
    programme = flow.proceedings.programme
    if not flow.cards:
        return division_label(programme.setting.division)
    card, heat = next_round(flow, duellist)
    if not (card or any(one.begun for one in flow.cards)):
        # Nobody is due until they have checked in on the day, but a design comes before that.
        joins = flow.proceedings.entries.get(duellist, ChampionshipEntry()).joins
        card = next((one for one in flow.cards if one.stage.key == joins), flow.cards[0])
    if not card or (heat and heat.duel):
        return None
    return division_label(programme.setting_of(card.stage, heat.name if heat else "").division)

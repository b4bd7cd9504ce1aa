"""What at a cut awaits the organizer. Pages, the desk and previews all say it in these words."""

from collections.abc import Iterable
from typing import Annotated, NamedTuple

from django.urls import reverse

from duellists.models.roster import Duellist
from rules_engine.championship.programmes.cards import RoundCard
from rules_engine.championship.running.flow import Flow
from rules_engine.core.declaring import Called, as_answer
from rules_engine.core.text import counted


@as_answer("slug", "number", "text")
class CutProblem(NamedTuple):
    championship: str
    slug: Annotated[str, Called("championship")]
    number: Annotated[int, Called("round")]
    title: str
    kind: str
    text: str

    @property
    def url(self) -> str:
        return reverse("round", args=[self.slug, self.number])


def cut_problems(flow: Flow) -> list[CutProblem]:
    state = flow.played.championship
    return [
        CutProblem(state.name, state.slug, card.number, card.stage.title, kind, text)
        for card in flow.cards
        for kind, text in (*_ties(flow, card), *_seats(flow, card))
    ]


def _ties(flow: Flow, card: RoundCard) -> list[tuple[str, str]]:
    cut = flow.cut(card)
    ties = cut.ties if cut and not cut.provisional else []
    return [
        (
            "Tie",
            f"{_names(tie.among)} are level for {tie.what}: {counted(tie.places, 'seat')} left.",
        )
        for tie in ties
    ]


def _seats(flow: Flow, card: RoundCard) -> list[tuple[str, str]]:
    if not (conflict := flow.conflict(card)):
        return []
    parts = {"Seated but not due": conflict.extra, "Due but not seated": conflict.missing}
    listed = " ".join(f"{what}: {_names(who)}." for what, who in parts.items() if who)
    stands = " What has begun stands." if card.begun else ""
    return [("Seats", f"The seating of {card.stage.title} is in doubt. {listed}{stands}")]


def _names(ids: Iterable[str]) -> str:
    return ", ".join(one.name for one in Duellist.objects.filter(id__in=list(ids)))

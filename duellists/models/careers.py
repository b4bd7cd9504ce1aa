from collections.abc import Callable, Iterator
from functools import cache, cached_property
from typing import Any, Self

import msgspec
from django.conf import settings
from django.db import models

from duellists.models.clubs import Club
from duellists.models.privacy import VisibleManager
from duellists.models.roster import Disowned, Duellist
from eventlog import showing
from eventlog.fields import LINK, HighestFirst, KeyField
from rules_engine.careers.deeds import Deeds
from rules_engine.careers.handbook import CareerRecord, Listing
from rules_engine.core.figures import exactly, plain
from rules_engine.duel.results import Result
from rules_engine.duel.sheets import Status
from rules_engine.duel.stream import DuelKind


class ResultLine(models.Model):
    """A stored `Result`. `tournaments` fills this table, so duels are known here by id alone."""

    duellist = models.ForeignKey(Duellist, related_name="results", **LINK)
    duel = KeyField(db_index=True)
    kind = models.TextField()
    played_on = models.DateField(null=True)
    place = models.IntegerField(null=True)
    status = models.TextField()
    half_wins = models.IntegerField()
    score = models.TextField(null=True)
    team = models.TextField()
    shots = models.IntegerField(null=True)
    hits = models.IntegerField(null=True)
    kills = models.IntegerField(null=True)
    combatants_killed = models.IntegerField(null=True)
    died = models.BooleanField(null=True)
    expelled = models.BooleanField(default=False)
    vehicle = models.TextField(default="")
    gate = models.TextField(default="")
    reported_club = models.TextField(default="")
    mobility_kills = models.IntegerField(null=True)
    firepower_kills = models.IntegerField(null=True)
    championship = KeyField(null=True, db_index=True)
    # The host club, and the duel's division and arena. Either may be empty.
    club = KeyField(db_index=True)
    division = models.TextField(default="")
    arena = models.TextField(default="")
    # Empty for a duel that was recorded as a sheet.
    deeds_json = models.TextField(default="")
    # Empty unless the duellist fielded a vehicle at full depth. It can give a design away.
    depth_json = models.TextField(default="")
    # For the order of play: the round's label, and its number in the programme if it has one.
    round = models.TextField(default="")
    stage = models.IntegerField(null=True)
    # The duel's position in the log, and this line's in the finishing order.
    opened = models.BigIntegerField()
    order = models.IntegerField()

    club_link = "club"
    objects = VisibleManager[Self]()

    class Meta:
        indexes = (
            models.Index(fields=["duellist"], condition=models.Q(expelled=True), name="expulsions"),
            models.Index(fields=["-opened", "order"], name="newest_results"),
        )

    @classmethod
    def in_careers(cls) -> models.QuerySet["ResultLine"]:
        """None that is disowned, or a suspended club's. Those stay in their own club's tables."""
        suspended = Club.objects.filter(suspended=True).values("id")
        return cls.objects.exclude(club__in=suspended).exclude(is_disowned())

    @classmethod
    def ranked(cls) -> models.QuerySet["ResultLine"]:
        """For the site's leaderboards, records and ratings, which leave out unapproved clubs."""
        return cls.in_careers().exclude(club__in=Club.objects.filter(approved=False).values("id"))

    @classmethod
    def of(cls, result: Result, **where: Any) -> "ResultLine":
        facts = msgspec.structs.asdict(result)
        facts["duellist_id"] = facts.pop("duellist")
        facts["kind"], facts["status"] = result.kind.value, result.status.value
        facts["score"] = None if result.score is None else plain(result.score)
        # By position, which takes Django half as long. An import makes 50,000 with its lock held.
        values: Any = (cls._defaults() | facts | where).values()
        return cls(*values)

    @classmethod
    @cache
    def _defaults(cls) -> dict[str, Any]:
        return {field.attname: field.get_default() for field in cls._meta.concrete_fields}

    @cached_property
    def deeds(self) -> Deeds:
        return msgspec.json.decode(self.deeds_json or "{}", type=Deeds)


def is_disowned() -> models.Exists:
    """Of a result line."""
    duellist, duel = models.OuterRef("duellist"), models.OuterRef("duel")
    return models.Exists(Disowned.objects.filter(duellist=duellist, duel=duel))


def as_results(lines: models.QuerySet[ResultLine]) -> list[Result]:
    return [result for result, _ in results_with(lines)]


def results_with(
    lines: models.QuerySet[ResultLine], *columns: str
) -> Iterator[tuple[Result, list[Any]]]:
    """Each line's result, and its values in some other columns."""
    fields = Result.__struct_fields__
    readers: dict[str, Callable[[Any], Any]] = {
        "kind": DuelKind,
        "status": Status,
        "score": lambda score: None if score is None else exactly(score),
        # A whole site's results are held at once for its ratings, so equal values are shared.
        **dict.fromkeys(("duellist", "duel", "played_on"), lambda value: value),
    }
    remembering = [(fields.index(name), cache(read)) for name, read in readers.items()]
    for values in showing.values(lines, *fields, *columns):
        row = list(values)
        for index, read in remembering:
            row[index] = read(row[index])
        yield Result(*row[: len(fields)]), row[len(fields) :]


class CharacterRow(models.Model):
    """What lists need of a character's record. A profile replays the record itself."""

    duellist = models.OneToOneField(Duellist, primary_key=True, related_name="character", **LINK)
    carried_json = models.TextField()

    @classmethod
    def in_careers(cls) -> models.QuerySet["CharacterRow"]:
        """Opening totals and incidents are on the word of the duellist's club."""
        return cls.objects.filter(duellist__club__suspended=False)

    @classmethod
    def ranked(cls) -> models.QuerySet["CharacterRow"]:
        return cls.in_careers().filter(duellist__club__approved=True)

    @property
    def carried(self) -> CareerRecord:
        return msgspec.json.decode(self.carried_json, type=CareerRecord)


class StoredRecord(models.Model):
    """The columns of a `CareerRecord`."""

    first_year = models.IntegerField(null=True)
    duels = models.IntegerField()
    half_wins = models.IntegerField()
    deaths = models.IntegerField()
    vehicle_kills = models.BigIntegerField()
    duel_deaths = models.IntegerField()
    sp_duels = models.IntegerField()
    shots = models.BigIntegerField()
    hits = models.BigIntegerField()
    tha_duels = models.IntegerField()
    combatants_killed = models.BigIntegerField()
    cka_duels = models.IntegerField()

    class Meta:
        abstract = True


class Career(StoredRecord):
    """A stored `CareerRecord`, for every duellist who has a result or opening totals."""

    duellist = models.OneToOneField(Duellist, primary_key=True, related_name="career", **LINK)
    # For sorting only. Whatever is shown comes from the exact tallies.
    wp = models.FloatField(null=True)
    sp = models.FloatField(null=True)
    tha = models.FloatField(null=True)
    cka = models.FloatField(null=True)

    club_link = "duellist"
    objects = VisibleManager[Self]()

    class Meta:
        indexes = tuple(
            HighestFirst(fields=[name], name=f"career_by_{name}")
            for name in ("duels", "half_wins", "vehicle_kills", "wp", "sp", "tha", "cka")
        )

    @classmethod
    def of(cls, duellist: str, record: CareerRecord) -> "Career":
        ratios = {name: getattr(record, name) for name in ("wp", "sp", "tha", "cka")}
        keys = {name: None if ratio is None else float(ratio) for name, ratio in ratios.items()}
        return cls(duellist_id=duellist, **msgspec.structs.asdict(record), **keys)

    @cached_property
    def listing(self) -> Listing:
        record = CareerRecord(*(getattr(self, name) for name in CareerRecord.__struct_fields__))
        return record.listing(settings.YEAR_OFFSET)

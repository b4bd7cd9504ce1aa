"""Slugs, and finding things by what people call them."""

import re
from collections.abc import Iterable
from typing import Any, ClassVar, Self, TypeVar

from anyascii import anyascii
from django.db import models
from django.urls import reverse

from duellists.models.former_slugs import FormerSlug
from duellists.models.privacy import VisibleManager
from eventlog import showing, visibility
from eventlog.errors import NotFound
from eventlog.fields import KeyField
from eventlog.streams import History
from rules_engine.core.errors import Refused
from rules_engine.core.text import is_printable, name_key

# These are routes of their own.
_RESERVED = {"new"}
SLUG_LENGTH = 70
# A duel's slug begins with this much of its championship's.
SLUG_STEM_LENGTH = 35
_FEW = 50


class Named(models.Model):
    """The main row of a stream. Every slug that it is given goes on leading to it."""

    id = KeyField(primary_key=True)
    slug = KeyField(unique=True)
    name = models.TextField()
    sort_name = KeyField()
    version = models.IntegerField()

    is_stand_in = False

    # Whether its slug can change, and leave a `FormerSlug` behind.
    is_readdressable: ClassVar[bool] = False
    page: ClassVar[str]
    club_link: ClassVar[str] = "club"
    objects: ClassVar[VisibleManager[Self]] = VisibleManager()

    class Meta:
        abstract = True
        ordering = ("sort_name", "slug")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("gone") if self.is_stand_in else reverse(self.page, args=[self.slug])

    @classmethod
    def with_id(cls, id: str) -> Self:
        """For an operation. The row that its caller found may have been removed since."""
        if found := cls.objects.filter(id=id).first():
            return found
        raise NotFound(f"There is no such {cls._meta.verbose_name}.")

    @classmethod
    def with_removed(cls, ids: Iterable[str]) -> dict[str, Self]:
        """By id, for ids from the past. One that has since been removed has a nameless stand-in."""
        wanted = set(ids)
        found = cls.objects.order_by().in_bulk(wanted)
        for id in wanted - found.keys():
            name = f"Removed {cls._meta.verbose_name} {id[:8]}"
            found[id] = cls(id=id, slug=f"removed-{id}", name=name, sort_name=fold(name))
            found[id].is_stand_in = True
        return found

    @property
    def own_name(self) -> str:
        """What it is found by, even while it is shown under another's name."""
        return self.name

    @classmethod
    def slugs_given(cls, among: models.Q) -> Iterable[str]:
        return cls._default_manager.filter(among).order_by().values_list("slug", flat=True)


N = TypeVar("N", bound=Named)


def named(history: History[Any], name: str) -> dict[str, Any]:
    """The columns of `Named`, for a projector."""
    return {
        "id": history.id,
        "slug": history.state.slug,
        "name": name,
        "sort_name": fold(name),
        "version": history.version,
    }


def stand_in_slug(id: str) -> str:
    """The address of something whose own spells a hidden name."""
    return f"hidden-{id}"


def stand_in_id(slug: str) -> str | None:
    found = re.fullmatch("hidden-([0-9a-f]{20})", slug)
    return found[1] if found else None


def fold(name: str) -> str:
    """For sorting and searching: `zoe` finds Zoë on either database."""
    return anyascii(name_key(name)).lower()


def slug_words(name: str) -> str:
    return "-".join(re.findall("[a-z0-9]+", fold(name).replace("'", "")))


def matching(rows: models.QuerySet[N], query: str) -> models.QuerySet[N]:
    words = fold(query).split()[:10] if is_printable(query) else []
    for word in words:
        rows = rows.filter(sort_name__contains=word)
    return rows.exclude(pk__in=_found_by_a_blank(rows, words)) if words else rows.none()


def _found_by_a_blank(rows: models.QuerySet[N], words: list[str]) -> list[str]:
    """Finding a name by the part that is hidden would fill in its blank."""
    if not ((screen := showing.screen()) and screen.hides_anything()):
        return []
    names = rows.values_list("pk", "name")
    suspects = rows.filter(pk__in=[id for id, name in names if screen.may_change(name)])
    return [row.pk for row in suspects if not all(word in row.sort_name for word in words)]


def called(rows: models.QuerySet[N], text: str) -> N | None:
    """The row with this id or else this name or, failing those, this slug."""
    if not is_printable(text):
        return None
    alike = list(rows.filter(models.Q(sort_name=fold(text)) | models.Q(id=text)))
    # Ids are public, and anyone can give one as a name.
    if by_id := next((row for row in alike if row.id == text), None):
        return by_id
    namesakes = [row for row in alike if name_key(_known_as(row)) == name_key(text)]
    if len(namesakes) == 1:
        return namesakes[0]
    exact = rows.filter(slug=text).first()
    if namesakes and not exact:
        choices = ", ".join(f"{row.slug} (id {row.id})" for row in namesakes[:10])
        noun = rows.model._meta.verbose_name
        raise Refused(f"More than one {noun} is called “{text}”. Give a slug or id: {choices}.")
    return exact


def _known_as(row: Named) -> str:
    screen = showing.screen()
    typed = row.__dict__.get("as_typed", {}) if screen and screen.for_operator else {}
    return str(typed.get("name", row.own_name))


def is_taken(rows: models.QuerySet[N], name: str) -> bool:
    """Whether a row has this name. A slug or id that reads the same does not count."""
    other = called(rows, name)
    return bool(other and name_key(other.name) == name_key(name))


def find(rows: models.QuerySet[N], text: str, where: str = "") -> N:
    if found := called(rows, text):
        return found
    raise NotFound(f"There is no {rows.model._meta.verbose_name} called “{text}”{where}.")


class Slugs:
    """Hands out slugs that are free. Sound only under the register lock."""

    def __init__(self, model: type[Named]) -> None:
        self._model = model
        self._last: dict[str, int] = {}
        # Each is kept for the id that once had it.
        self._former: dict[str, str] = {}
        self._taken, self._stems = set(_RESERVED), set[str]()

    @visibility.unlimited()
    def _look_up(self, stem: str) -> None:
        """One name needs only its neighbours. An import soon does better to read them all."""
        if stem in self._stems or len(self._stems) > _FEW:
            return
        self._stems.add(stem)
        # A full stop sorts straight after the hyphen of a numbered slug.
        near = models.Q(slug__gte=stem, slug__lt=f"{stem}.")
        among = models.Q() if len(self._stems) > _FEW else near
        self._taken.update(self._model.slugs_given(among))
        if self._model.is_readdressable:
            former = FormerSlug.objects.filter(kind=self._model._meta.model_name)
            rows = former.annotate(slug=models.F("former")).filter(among)
            self._former.update(rows.values_list("former", "owner"))

    def _is_free(self, slug: str, asker: History[Any] | None = None) -> bool:
        if asker and slug == asker.state.slug:
            return True
        id = asker.id if asker else None
        return slug not in self._taken and self._former.get(slug, id) == id

    def take(self, name: str, instead_of: History[Any] | None = None) -> str:
        """A stream that wants this one `instead_of` its own may get any that it has had."""
        stem = slug_words(name)[:SLUG_LENGTH].strip("-")
        slug = stem = stem or str(self._model._meta.model_name)
        self._look_up(stem)
        while not self._is_free(slug, instead_of):
            self._last[stem] = self._last.get(stem, 1) + 1
            slug = f"{stem}-{self._last[stem]}"
        self._taken.add(slug)
        return slug

    def take_back(self, slug: str) -> bool:
        """For something that is restored. False if its slug has been given to another."""
        self._look_up(slug)
        is_free = self._is_free(slug)
        self._taken.add(slug)
        return is_free

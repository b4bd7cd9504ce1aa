from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction
from types import SimpleNamespace
from typing import Annotated, NamedTuple, NotRequired, TypedDict

import msgspec
import pytest
from django import forms
from rest_framework import serializers

from duellists.models.clubs import Club
from rules_engine.core.declaring import (
    AsFloat,
    AsObject,
    BySlug,
    Called,
    Figure,
    IdOf,
    Label,
    Longest,
    Name,
    Omittable,
    Price,
    as_answer,
    as_input,
)
from rules_engine.core.event import Value
from website.kit import api, declared_forms, declared_serializers
from website.kit.declared_forms import form_for, gathered
from website.kit.declared_serializers import Using, serializer_for
from website.kit.forms import PlainForm


class Surface(StrEnum):
    TARMAC = "tarmac"
    DIRT = "dirt"


@as_input()
class Lap(Value, frozen=True):
    turns: Annotated[int, msgspec.Meta(ge=1)]


@as_input()
class Track(Value, frozen=True):
    name: Annotated[Name, Label("Track")]
    town: Annotated[Name, Label("Town")] = ""
    gates: Annotated[int, "How many.", Label("Gates", "Round the wall.", least=2)] = 4
    fee: Annotated[Price, Label("Fee")] = Decimal(0)
    surface: Annotated[Surface, Label("Surface")] = Surface.TARMAC
    laps: Annotated[tuple[Lap, ...], Longest(2)] = ()
    record: int | None = None


@as_input("club", "day")
def book(caller, *, track: str, club: Annotated[str, IdOf(Club)], day: Omittable[date] = None): ...


def refusals(declaration, body):
    shape = serializer_for(declaration)(data=body)
    shape.is_valid()
    return shape.errors and serializers.ValidationError(shape.errors).get_codes()


def test_a_request_becomes_its_record_and_the_record_an_answer():
    body = {"name": "Oval", "town": "", "fee": "2.5", "laps": [{"turns": 3}], "record": None}
    shape = serializer_for(Track)(data=body)
    shape.is_valid(raise_exception=True)
    assert shape.validated_data == Track("Oval", fee=Decimal("2.5"), laps=(Lap(3),))
    shown = serializer_for(Track)(shape.validated_data).data
    assert shown == body | {"gates": 4, "surface": "tarmac"}


@pytest.mark.parametrize(
    ("change", "codes"),
    [
        ({"name": ""}, {"name": ["blank"]}),
        ({"name": "x" * 101}, {"name": ["max_length"]}),
        ({"gates": None}, {"gates": ["null"]}),
        ({"surface": "ice"}, {"surface": ["invalid_choice"]}),
        ({"laps": [{"turns": 1}] * 3}, {"laps": {"non_field_errors": ["max_length"]}}),
        ({"gate": 1}, {"gate": ["invalid"]}),
    ],
)
def test_a_request_is_held_to_the_declaration(change, codes):
    assert refusals(Track, {"name": "Oval"} | change) == codes


def test_msgspecs_bounds_are_kept_or_else_refused_when_declared():
    assert refusals(Lap, {"turns": 0}) == {"turns": ["min_value"]}
    with pytest.raises(TypeError, match="would not check"):
        declared_serializers.field_for(Annotated[int, msgspec.Meta(multiple_of=5)])


def test_a_limit_on_requests_does_not_refuse_what_is_stored():
    stored = Track("x" * 101, laps=(Lap(1),) * 3)
    assert msgspec.json.decode(msgspec.json.encode(stored), type=Track) == stored


def test_an_operation_takes_only_the_arguments_that_it_names(club):
    shape = serializer_for(book)(data={"club": club.slug})
    shape.is_valid(raise_exception=True)
    assert shape.validated_data == {"club": club.id}
    assert refusals(book, {"club": club.slug, "track": "oval"}) == {"track": ["invalid"]}
    assert refusals(book, {"club": "nowhere", "day": None}) == {
        "club": ["does_not_exist"],
        "day": ["null"],
    }


def test_a_field_can_have_another_name_in_the_api():
    @as_input()
    class Heat(Value, frozen=True):
        number: Annotated[int, Called("round")]

    shape = serializer_for(Heat)(data={"round": 2})
    shape.is_valid(raise_exception=True)
    assert shape.validated_data == Heat(2)
    assert serializer_for(Heat)(Heat(2)).data == {"round": 2}
    assert refusals(Heat, {"number": 2}) == {"number": ["invalid"]}


def test_an_answer_shows_only_what_it_names():
    @as_answer("host", "rival", "wp", "spare")
    @dataclass
    class Booking:
        host: Club
        rival: BySlug[Club] | None
        wp: Figure = ""
        secret: str = "the combination"

        @property
        def spare(self) -> int:
            return 3

    host = SimpleNamespace(slug="tin-town", name="Tin Town")
    shape = serializer_for(Booking)
    assert shape(Booking(host, host)).data == {
        "host": {"slug": "tin-town", "name": "Tin Town"},
        "rival": "tin-town",
        "wp": None,
        "spare": 3,
    }
    assert shape(Booking(host, None)).data["rival"] is None


def test_a_record_is_private_until_it_is_marked_even_inside_an_answer():
    class Design(NamedTuple):
        armor: int

    @as_answer()
    class Car(NamedTuple):
        design: Design

    with pytest.raises(TypeError, match=r"Design.* is private"):
        serializer_for(Car)


def test_a_record_can_hold_what_a_hand_written_serializer_shows():
    class CornersSerializer(serializers.Serializer):
        corners = serializers.IntegerField(source="turns")

    @as_answer()
    class Race(NamedTuple):
        laps: list[Annotated[Lap, Using(CornersSerializer)]]

    assert serializer_for(Race)(Race([Lap(3)])).data == {"laps": [{"corners": 3}]}


def test_a_serializer_can_write_a_field_for_a_private_record_and_order_its_fields():
    class Driver(NamedTuple):
        name: str

    @as_answer()
    class Grid(NamedTuple):
        pole: Driver
        cars: int

    @declared_serializers.with_fields_of(Grid)
    class GridSerializer(serializers.Serializer):
        pole = serializers.CharField(source="pole.name")
        leader = serializers.CharField(source="pole.name")
        field_order = ("leader",)

    shown = GridSerializer(Grid(Driver("Ada"), 4)).data
    assert list(shown.items()) == [("leader", "Ada"), ("pole", "Ada"), ("cars", 4)]


def test_fields_that_are_taken_as_read_only_are_not_read_from_a_request():
    @declared_serializers.with_fields_of(Lap, read_only=True)
    class LapSerializer(api.Strict):
        pass

    sent = LapSerializer(data={"turns": 3})
    assert (sent.is_valid(), sent.validated_data) == (True, {})
    assert LapSerializer(Lap(3)).data == {"turns": 3}


def test_an_answer_can_have_another_name_a_float_and_an_open_object():
    class Weather(TypedDict):
        wet: bool

    @as_answer(schema_name="Outlook")
    class Forecast(NamedTuple):
        chance: AsFloat
        weather: AsObject[Weather]

    shape = serializer_for(Forecast)
    assert shape.__name__ == "OutlookSerializer"
    shown = shape(Forecast(Fraction(1, 4), {"wet": True})).data
    assert shown == {"chance": 0.25, "weather": {"wet": True}}


def test_a_typed_dict_may_leave_a_key_out():
    @as_answer()
    class Gauge(TypedDict):
        speed: int
        fuel: NotRequired[int]

    assert serializer_for(Gauge)(Gauge(speed=5)).data == {"speed": 5}


def test_a_serializer_or_a_form_can_add_fields_and_write_over_declared_ones():
    @declared_serializers.with_fields_of(Track, "name", "gates")
    class Renaming(api.Versioned):
        why = serializers.CharField()
        name = serializers.SlugField()

    @declared_forms.with_fields_of(Track, "name", "gates")
    class RenamingForm(PlainForm):
        why = forms.CharField()
        name = forms.SlugField()

    assert list(Renaming().fields) == ["version", "name", "gates", "why"]
    assert isinstance(Renaming().fields["name"], serializers.SlugField)
    assert list(RenamingForm().fields) == ["name", "gates", "why"]
    assert isinstance(RenamingForm().fields["name"], forms.SlugField)


def test_a_form_has_the_labelled_fields():
    fields = form_for(Track)().fields.values()
    assert [(one.label, one.help_text, one.required, one.initial) for one in fields] == [
        ("Track", "", True, None),
        ("Town", "", False, None),
        ("Gates", "Round the wall.", True, 4),
        ("Fee", "", False, None),
        ("Surface", "", True, Surface.TARMAC),
    ]


def test_a_form_gathers_its_record_unless_a_field_is_wrong():
    @declared_forms.with_fields_of(Track)
    class TrackForm(PlainForm):
        def clean(self):
            return gathered(self, "track", Track)

    sent = {"name": "Oval", "gates": "6", "fee": "", "surface": "dirt"}
    form = TrackForm(sent)
    assert form.is_valid()
    assert form.cleaned_data == {"track": Track("Oval", gates=6, surface=Surface.DIRT)}
    assert list(TrackForm(sent | {"gates": "1", "fee": "0.001"}).errors) == ["gates", "fee"]

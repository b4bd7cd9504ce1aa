"""Form fields that offer what a vehicle has, by name."""

from collections.abc import Iterable, Sequence
from typing import Any

from django import forms

from rules_engine.duel.arena.situation import Option

_MOST_CHIPS = 8


class Pick(forms.ChoiceField):
    """A few options are all shown, to be one tap each. The first is chosen to begin with."""

    def __init__(
        self, label: str, options: Iterable[Option], initial: Any = None, **more: Any
    ) -> None:
        listed = list(options)
        self.meanings = {key: meaning for key, _, meaning in listed}
        more.setdefault("widget", forms.RadioSelect if len(listed) <= _MOST_CHIPS else forms.Select)
        super().__init__(
            label=label,
            choices=_choices(listed),
            initial=next(iter(self.meanings), "") if initial is None else str(initial),
            required=False,
            **more,
        )

    def clean(self, value: Any) -> Any:
        return self.meanings.get(super().clean(value) or self.initial)


class Picks(forms.MultipleChoiceField):
    widget = forms.CheckboxSelectMultiple

    def __init__(self, label: str, options: Iterable[Option]) -> None:
        listed = list(options)
        self.meanings = {key: meaning for key, _, meaning in listed}
        super().__init__(label=label, choices=_choices(listed), required=False)

    def clean(self, value: Any) -> list[Any]:
        return [self.meanings[key] for key in super().clean(value)]


def menu(label: str, options: Iterable[Option], unset: str) -> Pick:
    """For what is usually left alone."""
    return Pick(label, [("", unset, None), *options], widget=forms.Select)


def each(values: Iterable[Any], form: str = "{}") -> list[Option]:
    return [(str(value), form.format(value), value) for value in values]


def number(label: str, least: int, most: int, **more: Any) -> forms.IntegerField:
    more.setdefault("required", False)
    return forms.IntegerField(label=label, min_value=least, max_value=most, **more)


def inches(label: str, **more: Any) -> forms.DecimalField:
    return forms.DecimalField(label=label, min_value=0, max_value=999, decimal_places=3, **more)


def tick(label: str, initial: bool = False) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False, initial=initial)


def _choices(options: Sequence[Option]) -> list[tuple[str, str]]:
    return [(key, label[:1].upper() + label[1:]) for key, label, _ in options]

"""Form fields that read numbers as a sheet's cells are read."""

import re
from decimal import Decimal
from typing import Any

from django import forms

from rules_engine.core import limits
from rules_engine.core.errors import Refused
from rules_engine.core.figures import plain
from tournaments.imports.sheets.numbers import Numbers


class PointsField(forms.CharField):
    def __init__(self, label: str, required: bool = False, **options: Any) -> None:
        super().__init__(label=label, required=required, max_length=limits.TEXT_LENGTH, **options)

    def clean(self, value: Any) -> Any:
        try:
            return self.read(super().clean(value))
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from refusal

    def read(self, text: str) -> Any:
        return Numbers([text]).read(text) if text else None


class PlacesField(PointsField):
    """A list of points, from first place down."""

    def read(self, text: str) -> tuple[Decimal, ...]:
        text = text.strip("[]() ")
        if ";" not in text and re.search(r"\d,\d", text) and re.search(r"[\d,]\s+-?\d", text):
            raise Refused("A comma here could be a decimal mark. Write 4.5, 3, 1.5 or 4,5; 3; 1,5.")
        parts = re.split(r"[;\s]+" if ";" in text else r"[,/\s]+|(?<=\d)-(?=\d)", text)
        numbers = Numbers(parts, mark=None if ";" in text else ".")
        return tuple(numbers.read(part) for part in parts if part)

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(plain, value)) if isinstance(value, tuple) else value


class AmountField(PointsField):
    """Dollars or points. A comma parts thousands."""

    def read(self, text: str) -> Any:
        text = text.replace("$", "").strip()
        return Numbers([text], mark=".").read(text) if text else None


class PriceField(forms.DecimalField):
    """Dollars and cents."""

    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=0, decimal_places=2, **options)


class PurseField(AmountField):
    """One amount a line, from first place down."""

    widget = forms.Textarea({"rows": 3})

    def read(self, text: str) -> tuple[Decimal, ...]:
        amounts = map(super().read, re.split(r"\n|;|, ", text))
        return tuple(amount for amount in amounts if amount is not None)

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(map(plain, value)) if isinstance(value, tuple) else value


class PairsField(PointsField):
    """Lines of the form `what: figures`."""

    widget = forms.Textarea({"rows": 3})

    def read(self, text: str) -> list[tuple[str, str]]:
        pairs = []
        for line in filter(str.strip, text.splitlines()):
            if not (found := re.fullmatch(r"(.+)[:=\t](.+)", line.strip())):
                raise Refused(f"“{line[:40]}” needs a colon between its two parts.")
            pairs.append((found[1].strip(), found[2].strip()))
        return pairs

from collections.abc import Iterator
from typing import Any

from django import forms
from msgspec.structs import asdict

from rules_engine.duel.variants.ruleset import CLASSIC, RuleOption, Ruleset, options, shipped
from tournaments.duels.rulesets import key_of, used_by
from website.kit.forms import PlainForm, name_field
from website.rulesets.words import stated


class RulesetPicker(forms.ChoiceField):
    """Gives a ruleset, or `None` for the `blank` choice if there is one."""

    def __init__(self, club: str, current: Ruleset | None = None, blank: str = "") -> None:
        self.rulesets = shipped() | used_by(club) | ({key_of(current): current} if current else {})
        ours = {key: stated(one) for key, one in self.rulesets.items() if key not in shipped()}
        used = [
            (key, f"{one.ruleset.name} ({one.summary or 'as Classic'})")
            for key, one in ours.items()
        ]
        choices: list[Any] = [("", blank)] if blank else []
        choices.append(("Presets", [(key, one.name) for key, one in shipped().items()]))
        if used:
            choices.append(("Used by this club", used))
        super().__init__(label="Ruleset", choices=choices, required=not blank, initial=current)

    def prepare_value(self, value: Any) -> Any:
        return key_of(value) if isinstance(value, Ruleset) else value

    def clean(self, value: Any) -> Ruleset | None:
        return self.rulesets.get(super().clean(value))


class BuildForm(PlainForm):
    """One field for each option."""

    name = name_field("Name", required=False, help_text="If empty, it is called House rules.")

    def __init__(self, *args: Any, start: Ruleset, **kwargs: Any) -> None:
        # A preset's name goes with the preset alone, and `clean_ruleset` gives it back.
        name = "" if start in shipped().values() else start.name
        kwargs["initial"] = asdict(start) | {"name": name}
        super().__init__(*args, **kwargs)
        for field, option in options().items():
            self.fields[field] = forms.ChoiceField(
                label=option.title,
                choices={key: choice.label for key, choice in option.choices.items()},
                widget=forms.RadioSelect,
                help_text=_needs(option),
            )

    @property
    def groups(self) -> Iterator[tuple[forms.BoundField, list[Any]]]:
        """Each option's field, with its buttons, their meanings, and which is the default."""
        for field, option in options().items():
            usual = (key == getattr(CLASSIC, field) for key in option.choices)
            buttons = self[field].subwidgets
            yield self[field], list(zip(buttons, option.choices.values(), usual, strict=True))

    def clean(self) -> dict[str, Any]:
        return self.cleaned_data if self.errors else {"ruleset": Ruleset(**self.cleaned_data)}


def _needs(option: RuleOption) -> str:
    needs = (
        f"{options()[other].title.lower()}: "
        + " or ".join(f"“{options()[other].choices[key].label}”" for key in wanted)
        for other, wanted in option.needs.items()
    )
    return f"Only with {'; '.join(needs)}." if option.needs else ""

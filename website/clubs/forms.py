from typing import Any

from django import forms

from duellists.clubs.operations import describe_club, found_club
from duellists.clubs.zones import zone_names
from rules_engine.core.errors import Problem
from website.kit.declared_forms import with_fields_of
from website.kit.forms import PlainForm, tick_field, version_field


@with_fields_of(found_club)
class ClubForm(PlainForm):
    time_zone = forms.ChoiceField(
        choices=lambda: [(zone, zone.replace("_", " ")) for zone in zone_names()],
        initial="UTC",
        required=False,
        help_text="New championships start with this clock. Those that exist keep their own.",
    )
    namesake = tick_field("This is a different club with the same name")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.order_fields(["name", "namesake"])
        if not self.data.get("namesake"):
            self.fields["namesake"].widget = forms.HiddenInput()

    def show(self, problem: Problem) -> None:
        """The tick is offered only once there is a warning to answer."""
        super().show(problem)
        if problem.field == "namesake":
            self.fields["namesake"].widget = forms.CheckboxInput()


class NewClubForm(ClubForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.is_bound:
            self.fields["time_zone"].widget.attrs["data-local-zone"] = True


@with_fields_of(describe_club, "counts_mobility_kills")
class EditClubForm(ClubForm):
    version = version_field()

from typing import Any

from django import forms

from duellists.clubs.operations import describe_club, found_club
from duellists.clubs.zones import zone_names
from website.kit.declared_forms import with_fields_of
from website.kit.forms import PlainForm, version_field


@with_fields_of(found_club)
class ClubForm(PlainForm):
    time_zone = forms.ChoiceField(
        choices=lambda: [(zone, zone.replace("_", " ")) for zone in zone_names()],
        initial="UTC",
        required=False,
        help_text="New championships start with this clock. Those that exist keep their own.",
    )


class NewClubForm(ClubForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.is_bound:
            self.fields["time_zone"].widget.attrs["data-local-zone"] = True


@with_fields_of(describe_club, "counts_mobility_kills")
class EditClubForm(ClubForm):
    version = version_field()

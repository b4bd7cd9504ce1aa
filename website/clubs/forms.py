from typing import Any

from django import forms

from duellists.clubs.zones import zone_names
from rules_engine.people.clubs import Role
from website.kit.forms import PlainForm, name_field, text_field, version_field


class ClubForm(PlainForm):
    name = name_field("Club name")
    town = name_field("Town", required=False)
    about = text_field("About the club", help_text="Where and when you meet. This is public.")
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


class EditClubForm(ClubForm):
    counts_mobility_kills = forms.BooleanField(
        label="A mobility kill counts as a kill",
        required=False,
        help_text="For the Handbook, aces and tie-breaks, in all of the club's duels, past ones "
        "too. A closed championship stays as it is.",
    )
    version = version_field()


class RoleForm(PlainForm):
    role = forms.TypedChoiceField(
        choices=[(role.value, role.title()) for role in Role], coerce=Role, initial="scorer"
    )
    username = forms.CharField(
        required=False,
        max_length=50,
        help_text="Leave this empty to get an invitation link that you can send to anyone.",
    )

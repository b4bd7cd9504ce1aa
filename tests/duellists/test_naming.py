import pytest

from duellists.clubs.operations import describe_club, found_club
from duellists.models.clubs import Club
from duellists.models.roster import Duellist
from duellists.roster.operations import register_duellist
from eventlog.operations import OPERATOR
from eventlog.rebuilding import rebuild
from rules_engine.core.errors import Refused


def test_clashing_reserved_and_non_latin_names_get_working_addresses(client, db):
    names = ["Tin Town", "tin-town", "Tin Town 2", "New", "Иван", "山田", "???", "!!!", "x" * 100]
    clubs = [Club.objects.get(id=found_club(OPERATOR, name=name)) for name in names]
    assert [club.slug for club in clubs] == [
        "tin-town",
        "tin-town-2",
        "tin-town-2-2",
        "new-2",
        "ivan",
        "shantian",
        "club",
        "club-2",
        "x" * 70,
    ]
    for club in clubs:
        assert client.get(club.get_absolute_url()).context["club"] == club


def test_a_slug_survives_a_rename_and_a_rebuild(client, club, organizer):
    register_duellist(OPERATOR, club=club.id, name="Ada")
    client.force_login(organizer)
    client.post("/duellists/ada/rename/", {"name": "Adelaide", "version": 1})
    describe_club(OPERATOR, club=club.id, name="Iron City")
    rebuild()
    page = client.get("/duellists/ada/").text
    assert ("Adelaide" in page, '"/clubs/tin-town/">Iron City' in page) == (True, True)


def test_two_duellists_can_share_a_name_but_not_by_accident(club):
    register_duellist(OPERATOR, club=club.id, name="Ada")
    with pytest.raises(Refused, match="namesake"):
        register_duellist(OPERATOR, club=club.id, name=" ada")
    register_duellist(OPERATOR, club=club.id, name="Ada", namesake=True)
    assert [duellist.slug for duellist in Duellist.objects.all()] == ["ada", "ada-2"]

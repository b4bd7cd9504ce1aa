import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from rules_engine.duel.scales.checks import from_toml
from rules_engine.duel.scales.library import shipped
from tests import support
from tests.website.scoring.conftest import LIVE, play, scores, tap
from tests.website.test_forms import as_shown
from tournaments.duels.scales.library import scale_of

PAGE = "/duels/spring-final"


@pytest.fixture
def official(client, organizer):
    client.force_login(organizer)
    return client


def test_every_figure_in_the_box_score_opens_into_its_plays(api, client, final):
    for body in (
        play("ada", "shot", turn=1),
        play("ada", "hit", "bo", amount=2, turn=2),
        play("ada", "mobility_kill", "bo", turn=2),
        play("cy", "kill", "bo", turn=5),
        play("cy", "driver_kill", "bo", turn=5),
    ):
        api.post(f"{LIVE}/plays/", body)

    def behind(duellist, figure):
        page = client.get(f"{PAGE}/plays/", {"duellist": duellist, "figure": figure})
        assert f"duellist={duellist}&amp;figure={figure}" in client.get(f"{PAGE}/").text
        return [entry["entry"] for entry in page.context["entries"]]

    assert [behind("ada", f) for f in ("shots", "hits", "score", "kills")] == [[6, 7], [7], [8], []]
    assert [behind("cy", "kills"), behind("cy", "combatants_killed"), behind("bo", "died")] == [
        [9],
        [10],
        [10],
    ]
    assert client.get(f"{PAGE}/").text.count("<polyline") == 3


@pytest.mark.parametrize("page", ["", "projector/", "plays/"])
def test_a_cached_page_follows_each_play(api, client, final, page):
    etag = client.get(f"{PAGE}/{page}")["ETag"]
    tap(api, 1, "ada", "hit", "bo")
    assert "Ada hits Bo." in client.get(f"{PAGE}/{page}", headers={"If-None-Match": etag}).text


def test_a_restated_scale_rescores_and_leaves_the_earlier_score_in_the_history(
    api, official, final, season
):
    tap(api, 1, "cy", "kill", "ada")
    api.post(f"{LIVE}/close/", {})
    typed = as_shown(official, f"{PAGE}/scale/") | {"line_0_points": "-2,5", "line_2_play": "Flag"}
    before = support.position()
    example = official.post(f"{PAGE}/scale/example/", typed)
    assert (example.context["rescored"][-1], support.position()) == ((3, "Cy", "2", "-1.5"), before)

    desk = official.post(f"{PAGE}/scale/", typed).url
    assert support.position() == before
    support.rule_at_desk(official, desk, scale=official.get(desk).context["form"]["scale"].value())
    assert support.table(season) == [(1, "Bo", "12"), (2, "Ada", "10"), (3, "Cy", "5")]
    assert "On Kills it stood: Cy 2, Ada 0, Bo 0" in official.get(f"{PAGE}/").text
    assert "Flag" in official.get(f"{PAGE}/paper/").context["labels"]


@pytest.mark.parametrize("key", shipped())
def test_a_scale_survives_the_editor_and_a_download_unchanged(official, final, key):
    official.post(f"{PAGE}/scale/replace/", {"scale": key})
    assert official.post(f"{PAGE}/scale/", as_shown(official, f"{PAGE}/scale/")).status_code == 302
    assert scale_of(final) == from_toml(official.get(f"{PAGE}/scale.toml").text) == shipped()[key]


def test_a_bad_line_is_shown_at_its_field(official, final):
    typed = as_shown(official, f"{PAGE}/scale/") | {"line_3_play": "x", "line_3_points": "1e12"}
    assert list(official.post(f"{PAGE}/scale/", typed).context["form"].errors) == ["line_3_points"]
    assert "Points must be" in official.post(f"{PAGE}/scale/example/", typed).text


def test_a_duel_starts_on_a_scale_from_a_file_or_copied_from_another(official, final):
    start, body = "/clubs/tin-town/duels/live/", {"kind": "arena", "entrants": "ada / Reds\n\nDi"}
    file = SimpleUploadedFile("ours.toml", b'name = "Ours"\nturn_limit = 9')
    official.post(start, body | {"duel": "One", "scale": "kills", "scale_file": file})
    made = official.post(start, body | {"duel": "Two", "scale": f"duel:{support.duel('One').id}"})
    live = official.get(made.url).context["setup"]["live"]
    assert (live["scale"], [(row["name"], row["team"]) for row in live["entrants"]]) == (
        "Ours",
        [("Ada", "Reds"), ("Di", "")],
    )
    twice = official.post(start, body | {"duel": "Three", "scale": "kills", "entrants": "Di\ndi"})
    assert "Name 2: This duellist has already entered" in twice.text


def test_a_referee_settles_a_tie_in_the_closing_form(api, official, final, season):
    typed = {"version": 5, "tie_1": support.duellist("Cy").id}
    assert list(official.post(f"{PAGE}/close/", typed).context["form"].errors) == ["reason"]
    official.post(f"{PAGE}/close/", typed | {"reason": "Least damage"})
    assert list(scores(api)) == ["Cy", "Ada", "Bo"]
    assert "Least damage" in official.get(f"{PAGE}/").text


def test_the_closing_form_stops_for_a_tap_that_was_held_after_it_was_opened(api, official, final):
    tap(api, 1, "ada", "kill", "bo", device="one", seen=5)
    typed = as_shown(official, f"{PAGE}/close/")
    tap(api, 2, "cy", "kill", "bo", device="two", seen=5)
    assert "If it counts: Cy wins." in official.post(f"{PAGE}/close/", typed).text
    assert official.post(f"{PAGE}/close/", as_shown(official, f"{PAGE}/close/")).status_code == 302


def test_a_disqualification_shows_in_the_box_score(api, client, final):
    tap(api, 1, "cy", "kill", "ada")
    api.post(f"{LIVE}/close/", {})
    api.post("/api/v1/rulings/", {"duellist": "cy", "duel": final.slug, "reason": "Why"})
    standing = client.get(f"{PAGE}/").context["standing"]
    assert [(row["name"], row["place"], row["score"], row["kills"]) for row in standing] == [
        ("Ada", 1, "0", 0),
        ("Bo", 1, "0", 0),
        ("Cy", None, "0", 1),
    ]


def test_a_qr_code_made_at_the_machine_has_the_address_that_phones_need(official, final, settings):
    official.post(f"{PAGE}/passes/", {"hours": 1})
    assert "Phones cannot reach" in official.get(f"{PAGE}/passes/", HTTP_HOST="localhost").text
    settings.LAN_URL = "http://192.168.1.20:8000"
    issued, link, _ = official.get(f"{PAGE}/passes/", HTTP_HOST="localhost").context["issued"][0]
    assert link == f"http://192.168.1.20:8000/score/{issued.secret}/"


def test_an_open_duel_can_be_amended_and_removed(api, official, final):
    official.post(f"{PAGE}/settings/", {"duel": "Grand Final", "kind": "arena"})
    assert api.get(f"{LIVE}/").json()["counts_shots"] is False
    official.post(f"{PAGE}/remove/", as_shown(official, f"{PAGE}/remove/"))
    assert official.get(f"{PAGE}/").status_code == 404


def test_an_edit_to_a_scale_conflicts_with_another_edit_but_not_with_a_play(api, official, final):
    typed = as_shown(official, f"{PAGE}/scale/")
    tap(api, 1, "ada", "hit")
    answers = [
        official.post(f"{PAGE}/scale/", typed | {"name": name}) for name in ("Mine", "Theirs")
    ]
    assert ([answer.status_code for answer in answers], scale_of(final).name) == (
        [302, 409],
        "Mine",
    )

import pytest

from rules_engine.duel.scales.library import shipped
from tests import support
from tests.website.scoring.conftest import LIVE, play, scores
from tests.website.test_forms import as_shown
from tournaments.duels.scales.library import scale_of
from tournaments.results.models.championships import Championship

EDITOR = "/duels/spring-final/scale/"
FLAG = {"play": "Flag", "points": "2"}


@pytest.fixture
def save(client, organizer):
    """Opens an editor, types into it and saves. Gives the fields at which it stopped."""
    client.force_login(organizer)

    def send(page=EDITOR, **typed):
        answer = client.post(page, as_shown(client, page) | typed)
        return [] if answer.status_code == 302 else list(answer.context["form"].errors)

    return send


def buttons(api):
    own = [one for one in api.get(f"{LIVE}/").json()["plays"] if one["own"]]
    return [way["label"] for one in own for way in (one, *one["by_method"])]


def test_a_row_with_values_is_dropped_only_on_request(save, final):
    assert save(line_2_points="5") == ["line_2_play"]
    assert save(line_2_label="Flag") == ["line_2_play"]
    assert save(line_0_play="") == ["line_0_play"]
    assert save(multiplier_0_method="ram") == ["multiplier_0_factor"]
    assert save(line_0_remove="on") == []
    assert scale_of(final).lines == shipped()["kills"].lines[1:]


@pytest.mark.parametrize(
    ("answer", "tapped", "running"),
    [("changed", ["Wreck"], True), ("as_typed", [], False)],
)
def test_a_wreck_is_the_clubs_own_or_the_built_in_as_the_club_says(
    api, save, final, answer, tapped, running
):
    typed = {"line_2_play": "Wreck", "line_2_points": "5"}
    assert save(**typed) == ["line_2_name_means"]
    assert save(**typed, line_2_name_means=answer) == save(line_2_points="6") == []
    api.post(f"{LIVE}/plays/", play("ada", "Wreck"))
    ada = api.get(f"{LIVE}/").json()["entrants"][0]
    assert (buttons(api), ada["name"], ada["score"], ada["running"]) == (
        tapped,
        "Ada",
        "6",
        running,
    )


def test_a_built_in_play_with_one_reading_is_not_asked_about(save, final):
    assert save(line_2_play="wrecked", line_2_points="-1", line_3_play="Missed") == []
    assert save(line_2_points="1") == ["line_2_name_means"]


@pytest.mark.parametrize(
    ("answer", "labels", "score"),
    [("changed", ["Flag", "Far flag"], "2"), ("as_typed", ["Flag"], "7")],
)
def test_a_second_line_for_a_play_has_its_own_button_or_adds_to_the_first(
    api, save, final, answer, labels, score
):
    typed = {"line_2_play": "Flag", "line_2_points": "2", "line_3_play": "flag"}
    typed["line_3_points"] = "5"
    assert save(**typed) == ["line_3_second_means"]
    assert save(**typed, line_3_second_means="changed") == ["line_3_label"]
    assert save(**typed, line_3_second_means=answer, line_3_label="Far flag") == save() == []
    api.post(f"{LIVE}/plays/", play("ada", "flag"))
    assert (buttons(api), scores(api)["Ada"]) == (labels, score)


def test_a_line_for_a_method_has_a_button_and_one_for_later_turns_needs_none(api, save, final):
    typed = {f"line_{row}_{name}": value for row in (2, 3, 4) for name, value in FLAG.items()}
    assert save(**typed, line_3_method="on foot", line_4_from_turn="9") == []
    assert buttons(api) == ["Flag", "Flag on foot"]


def test_notes_do_not_outlive_the_rules_that_they_describe(save, final):
    assert (save(name="Ours"), scale_of(final).about) == ([], shipped()["kills"].about)
    assert (save(line_0_points="2"), scale_of(final).about) == ([], "")
    assert save(line_0_points="3", about="Three a half.") == []
    assert save(line_0_points="4") == ["notes"]
    assert (save(turn_limit="9", notes="as_typed"), scale_of(final).about) == ([], "Three a half.")
    assert (save(line_0_points="4", notes="changed"), scale_of(final).about) == ([], "")


def test_a_championships_scale_is_written_before_any_duel(client, save, api, club):
    api.post("/api/v1/championships/", {"club": "tin-town", "name": "Cup"})
    page = "/championships/cup/scale/"
    assert page in client.get("/championships/cup/programme/").text
    stale = as_shown(client, page)
    example = client.post(page, stale | {"line_0_points": "7"}, headers={"HX-Request": "true"})
    assert "Ash +7" in example.text
    assert Championship.objects.get(slug="cup").programme.setting.scale is None
    assert save(f"{page}?scale=nova", name="Ours") == []
    assert client.post(page, stale).status_code == 409

    start = "/championships/cup/duels/live/"
    client.post(start, as_shown(client, start) | {"duel": "One", "entrants": "Di\nEd"})
    scale = scale_of(support.duel("One"))
    assert (scale.name, scale.lines) == ("Ours", shipped()["nova"].lines)


def test_a_scorer_edits_the_scale_on_the_way_to_starting_and_loses_nothing(client, save, club):
    start = "/clubs/tin-town/duels/live/"
    typed = {"duel": "One", "entrants": "Di\nEd", "scale": "nova", "counts_shots": "on"}
    before = support.position()
    editor = client.post(start, as_shown(client, start) | typed | {"edit_scale": ""}).url
    assert (save(editor, name="Ours"), support.position()) == ([], before)
    live = client.post(start, as_shown(client, start), follow=True).context["setup"]["live"]
    assert (live["name"], live["scale"], live["counts_shots"], len(live["entrants"])) == (
        "One",
        "Ours",
        True,
        2,
    )
    assert as_shown(client, start)["scale"] == "kills"


def test_the_side_panel_lists_every_problem_by_its_lines_number(client, save, final):
    typed = as_shown(client, EDITOR) | {"line_0_play": "", "line_2_play": "Wreck"}
    problems = client.post(f"{EDITOR}example/", typed).context["problems"]
    assert [problem.partition(":")[0] for problem in problems] == ["Line 1", "Line 3"]
    assert ">Line 3<" in client.get(EDITOR).text

from itertools import combinations

import pytest
from django.core.management import CommandError

from eventlog.operations import OPERATOR
from tests import support
from tests.tournaments.championships.programmes.conftest import CUP, HEATS, letters, refusal
from tests.website.test_api import V1, signed_in
from tournaments.championships.programmes.operations import draw_round


def test_a_draft_draw_is_private_and_cannot_be_played_until_it_is_published(new_cup, client):
    cup = new_cup("ABCDEF", HEATS, phase="open")
    cup.post("stages/1/draw")
    cup.reseat(1, "ABC", "DEF")
    assert client.get(f"{CUP}/stages/1/").json()["heats"] == []
    for path in ("rounds/1/", "rounds/1/print/", "where/", "programme/"):
        assert "Heat A" not in client.get(f"/championships/cup/{path}").text
    assert "Publish it first" in refusal(cup.record("Heats", "Heat A", "ABC"))
    cup.post("stages/1/publish")
    assert client.get(f"{CUP}/").json()["phase"] == "running"
    assert [letters(h["seats"]) for h in client.get(f"{CUP}/stages/1/").json()["heats"]] == [
        "ABC",
        "DEF",
    ]


def test_a_recorded_seed_gives_the_same_seating_again(new_cup):
    cup = new_cup("ABCDEFGHIJ", HEATS)
    first = cup.post("stages/1/draw").json()
    assert cup.post("stages/1/draw").json() == first
    cup.post("stages/1/discard")
    assert cup.post("stages/1/draw", seed=first["draw"]["seed"]).json() == first


def test_rounds_with_a_fixed_field_are_planned_together(new_cup):
    cup = new_cup("ABCDEFGHIJKLMNOP", [{"name": str(n), "heat_size": 4} for n in range(1, 6)])
    cup.post("stages/1/draw")
    heats = [heat for number in range(1, 6) for heat in cup.seats(number)]
    assert len({frozenset(pair) for heat in heats for pair in combinations(heat, 2)}) == 120


def test_a_draft_names_its_clashes(new_cup):
    cup = new_cup("ABCD", [{"name": n, "heat_size": 2} for n in "12"])
    cup.seat(1, "AB", "CD")
    clashes = cup.reseat(2, "AB", "DC").json()["clashes"]
    assert [(one["kind"], sorted(letters(one["between"]))) for one in clashes] == [
        ("rematch", ["A", "B"]),
        ("rematch", ["C", "D"]),
    ]


@pytest.mark.parametrize("order", ["AB", "ABCD", "ABD", "ABB"])
def test_a_result_cannot_omit_add_or_repeat_a_duellist(new_cup, order):
    cup = new_cup("ABCDEF", HEATS)
    cup.seat(1, "ABC", "DEF")
    assert cup.record("Heats", "Heat A", order).status_code == 400


def test_advancement_is_provisional_until_every_heat_has_closed(new_cup, client):
    cup = new_cup("ABCDEF", HEATS)
    cup.seat(1, "ABC", "DEF")
    cup.play("Heats", "BAC")
    assert (cup.due(2), cup.get("stages/2")["provisional"]) == ("B", True)
    assert "Provisional" in client.get("/championships/cup/rounds/2/").text
    assert "provisional" in refusal(cup.post("stages/2/draw"))
    cup.play("Heats", "", "FED")
    assert (cup.due(2), cup.get("stages/2")["provisional"]) == ("BF", False)


def test_the_final_decides_the_title_and_leaves_the_heat_table_alone(cup, client):
    heats = cup.ranks(after_round=1)
    cup.seat(2)
    assert "Final" in refusal(cup.post("close"))
    cup.play("Final", "DA")
    assert cup.ranks(after_round=1) == heats
    assert heats[:2] == [(1, "A"), (1, "D")]
    assert cup.ranks() == [(1, "D"), (2, "A"), (3, "B"), (3, "E"), (5, "C"), (5, "F")]
    assert "Champion<" not in client.get("/duellists/d/").text
    cup.ok(cup.post("close"))
    cup.ranks()
    assert "Champion<" in client.get("/duellists/d/").text
    assert "Past champions" in client.get("/clubs/tin-town/").text
    assert letters(client.get(f"{V1}/titles/?club=tin-town").json()["results"]) == "D"
    assert "frozen" in refusal(cup.post("entries", names=["Z"]))
    assert support.command("verify").startswith("Verified")


def test_a_heat_corrected_before_the_final_shows_a_conflict_that_reseating_mends(cup):
    cup.seat(2)
    cup.correct("Heat A", "CAB")
    conflict = cup.get("stages/2")["conflict"]
    assert (letters(conflict["missing"]), letters(conflict["extra"])) == ("C", "A")
    assert cup.post("stages/2/reseat").json()["conflict"] is None
    assert sorted(cup.seats(2)[0]) == ["C", "D"]


def test_a_ruling_on_a_heat_never_reseats_a_final_that_was_played(cup):
    cup.seat(2)
    cup.play("Final", "AD")
    ruling = {"duellist": "a", "duel": support.duel("Heat A").slug, "reason": "Why"}
    preview = cup.api.post(f"{V1}/rulings/preview/", ruling).text
    assert "Through to Final" in preview
    assert "Seated but not due: A. Due but not seated: B. What has begun stands." in preview
    assert cup.api.post(f"{V1}/rulings/", ruling | {"seen": "another"}).status_code == 409
    cup.api.post(f"{V1}/rulings/", ruling)
    assert (cup.seats(2), cup.ranks()[0]) == (["AD"], (1, "A"))
    assert "they stand" in refusal(cup.post("stages/2/reseat"))
    assert len(cup.api.get(f"{V1}/desk/").json()["cuts"]) == 1
    cup.post("stages/2/overrule", through=["a", "d"], reason="It was played.")
    assert cup.api.get(f"{V1}/desk/").json()["cuts"] == []


def test_a_no_shows_seat_goes_to_the_alternate_of_the_corrected_heat(cup):
    cup.correct("Heat A", "ACB")
    gate = letters(cup.seat(2)["heats"][0]["seats"])
    cup.change("A", status="no-show")
    assert cup.seats(2) == [gate.replace("A", "C")]
    cup.change("A", status="entered")
    assert cup.seats(2) == [gate]


def test_a_substitute_with_no_seed_and_no_result_breaks_no_page(cup, client, organizer):
    cup.post("entries", names=["Z"])
    cup.ok(cup.post("stages/2/overrule", through=["a", "z"], reason="D had to leave."))
    cup.seat(2)
    cup.ranks()
    client.force_login(organizer)
    pages = ["", "programme/", "entrants/", "where/", "ranks/", "share/", "print/", "embed/"]
    pages += ["rounds/1/", "rounds/2/", "rounds/2/print/", "duellists/z/", "standings.csv"]
    for played in ("ZA", ""):
        for path in pages:
            assert client.get(f"/championships/cup/{path}").status_code == 200, path
        cup.play("Final", played)
    assert cup.ranks()[:3] == [(1, "Z"), (2, "A"), (3, "D")]


def test_a_tie_at_the_cut_waits_for_the_organizers_reason(new_cup, client):
    cup = new_cup("ABCDEF", [HEATS[0] | {"wild_cards": 1}, HEATS[1]])
    cup.seat(1, "ABC", "DEF")
    cup.play("Heats", "ABC", "DEF")
    assert "tie at the cut" in refusal(cup.post("stages/2/draw"))
    assert "among those who are level" in refusal(cup.post("stages/2/tie", ahead=["c"], reason="x"))
    assert cup.post("stages/2/tie", ahead=["e"]).status_code == 400
    cup.post("stages/2/tie", ahead=["e"], reason="Less damage.")
    assert cup.due(2) == "ADE"
    assert "Less damage." in client.get("/championships/cup/rounds/2/").text


def test_only_those_knocked_out_can_re_enter(new_cup):
    cup = new_cup("ABCDEF", [HEATS[0] | {"re_entry": True}, HEATS[1]])
    cup.seat(1, "ABC", "DEF")
    assert "twice" in refusal(cup.reseat(1, "ABC", "DEFB"))
    cup.play("Heats", "ABC")
    assert "Only those knocked out" in refusal(cup.reseat(1, "ABC", "DEFA"))
    assert "has begun" in refusal(cup.reseat(1, "AB", "DEFC"))
    cup.ok(cup.reseat(1, "ABC", "DEFB"))
    cup.play("Heats", "", "BDEF")
    assert (cup.due(2), letters(cup.get("stages/1")["may_re_enter"])) == ("AB", "CDEF")
    cup.seat(2)
    assert cup.get("stages/1")["may_re_enter"] == []


def test_those_seated_in_the_final_rank_above_those_knocked_out(cup):
    cup.post("stages/2/overrule", through=["a", "f"], reason="Why")
    cup.seat(2)
    assert cup.ranks()[:3] == [(1, "A"), (2, "F"), (3, "D")]


def test_a_champion_skips_the_heats(new_cup):
    cup = new_cup("ABCZ", HEATS)
    cup.change("Z", joins="Final")
    assert sorted(letters(cup.seat(1)["heats"][0]["seats"])) == list("ABC")
    cup.play("Heats", "CBA")
    assert cup.due(2) == "ZC"


def test_profile_standings_api_and_export_agree_after_a_bye(new_cup, client):
    cup = new_cup("ABC", [{"name": "1", "heat_size": 2}], {"places": [3, 1], "bye": 2})
    cup.seat(1, "AB", "C")
    cup.play("1", "AB")
    assert support.table(cup.row)[1] == (2, "C", "2")
    row = cup.get("standings")["results"][1]
    assert (row["points"], row["duels"], row["lines"][0]["status"]) == ("2", 0, "bye")
    exported = support.csv_rows(client.get("/championships/cup/standings.csv").content)
    assert exported[2][:3] == ["2", "C", "2"]
    assert 'duellists/c/">2</a>' in client.get("/duellists/c/").text


def test_a_void_heat_is_replayed(cup):
    void = {"kind": "duel_voided", "duel": support.duel("Heat A").slug, "reason": "Wrong map."}
    cup.api.post(f"{V1}/rulings/", void)
    assert cup.get("stages/2")["provisional"]
    cup.ok(cup.record("Heats", cup.get("stages/1")["heats"][0]["duel_name"], "CBA"))
    assert cup.due(2) == "CD"


def test_a_round_that_was_played_cannot_be_dropped_from_the_programme(cup):
    answer = cup.api.patch(f"{CUP}/", {"programme": {"stages": HEATS[1:]}})
    assert "keeps its name and place" in refusal(answer)


@pytest.mark.parametrize("role", ["scorer", "referee"])
def test_only_an_organizer_runs_the_rounds(cup, club, client, role):
    client.force_login(official := support.official(club, role))
    api, before = signed_in(official), support.position()
    for step in ("draw", "publish", "take-back", "discard", "reseat"):
        assert api.post(f"{CUP}/stages/2/{step}/").status_code == 403
    for path in ("rounds/2/act", "rounds/2/overrule", "rounds/new", "open", "entrants/add"):
        assert client.post(f"/championships/cup/{path}/", {"do": "draw"}).status_code == 403
    assert support.position() == before


@pytest.mark.postgresql
@pytest.mark.usefixtures("committing")
def test_a_double_click_makes_one_draw(new_cup):
    cup = new_cup("ABCDEFGH", HEATS)
    before = support.position()
    clicks = [lambda: draw_round(OPERATOR, championship=cup.id, number=1)] * 4
    assert support.together(*clicks) == [cup.id] * 4
    assert support.position() == before + 1


def test_a_bye_in_a_draft_is_not_shown_as_through(new_cup, client):
    cup = new_cup("ABC", [HEATS[0] | {"heat_size": 2}, HEATS[1]])
    cup.post("stages/1/draw")
    cup.reseat(1, "AB", "C")
    assert client.get(f"{CUP}/stages/2/").json()["due"] == []
    cup.post("stages/1/publish")
    assert cup.due(2) == "C"


def test_a_draw_with_every_seat_emptied_can_still_be_taken_back(new_cup, client, organizer):
    cup = new_cup("AB", HEATS)
    cup.seat(1)
    for status in ("no-show", "entered"):
        for name in "AB":
            cup.change(name, status=status)
    client.force_login(organizer)
    page = client.get("/championships/cup/rounds/1/").text
    assert "No seat yet" in page
    assert 'value="take-back"' in page


def test_a_no_show_who_turns_up_after_the_other_heats_can_be_seated(new_cup, client, organizer):
    cup = new_cup("ABCD", HEATS)
    cup.seat(1, "AB", "CD")
    cup.play("Heats", "AB")
    cup.change("D", status="no-show")
    cup.change("D", status="entered")
    assert letters(cup.get("stages/1")["bench"]) == "D"
    client.force_login(organizer)
    assert 'value="move"' in client.get("/championships/cup/rounds/1/").text
    cup.seat(2)
    assert cup.get("stages/1")["bench"] == []


def test_a_no_show_can_be_undone_after_an_overrule_about_someone_else(cup):
    cup.change("A", status="no-show")
    cup.ok(cup.post("stages/2/overrule", through=["b", "d", "f"], reason="The crowd's choice."))
    assert sorted(cup.due(2)) == list("BDF")
    assert cup.get("stages/2")["decisions"][0]["behind"] == []
    cup.change("A", status="entered")
    assert cup.due(2) == "ADF"


def test_a_side_duel_recorded_before_an_undrawn_final_does_not_take_the_title(new_cup):
    cup = new_cup("ABCD", HEATS[1:])
    cup.ok(cup.record("Final", "Consolation", "CD"))
    cup.play("Final", "AB")
    assert cup.ranks() == [(1, "A"), (2, "B"), (3, "C"), (4, "D")]


def test_the_heats_own_page_says_that_who_is_through_is_provisional(new_cup, client):
    cup = new_cup("ABCDEF", [HEATS[0] | {"wild_cards": 1}, HEATS[1]])
    cup.seat(1, "ABC", "DEF")
    cup.play("Heats", "ABC")
    assert "provisional" in client.get("/championships/cup/rounds/1/").text
    cup.play("Heats", "", "DEF")
    assert "provisional" not in client.get("/championships/cup/rounds/1/").text


def test_closing_warns_of_a_round_that_was_never_played(new_cup, client, organizer):
    cup = new_cup("AB", [{"name": "1"}, {"name": "2", "method": "standing"}])
    cup.seat(1)
    cup.play("1", "AB")
    client.force_login(organizer)
    page = support.markup(client.get("/championships/cup/close/").text)
    assert "Round 2 has not been played" in page
    assert "Round 1" not in page


def test_a_walkover_in_the_final_can_be_typed_in(new_cup, client, organizer):
    cup = new_cup("AB", HEATS[1:])
    cup.seat(1)
    cup.change("B", status="no-show")
    client.force_login(organizer)
    assert "Type sheet" in client.get("/championships/cup/rounds/1/").text
    cup.play("Final", "A")
    cup.ok(cup.post("close"))


def test_a_duel_starts_in_the_programmes_only_round(new_cup, client, organizer):
    new_cup("AB", HEATS[1:])
    client.force_login(organizer)
    assert 'name="round" value="Final"' in client.get("/championships/cup/duels/new/").text


def test_one_sheet_cannot_hold_both_a_heat_and_its_replay(new_cup, tmp_path):
    new_cup("AB", HEATS).seat(1)
    rows = (f"Heats,{duel},{who},1" for duel in ("Heat A", "Heat A replay") for who in "AB")
    (file := tmp_path / "heats.csv").write_text("\n".join(["round,duel,duellist,place", *rows]))
    with pytest.raises(CommandError, match="no unplayed heat called “Heat A replay”"):
        support.command("import_results", file, "--championship=Cup", "--club=Tin Town")


def test_a_bye_that_has_counted_survives_a_withdrawal(new_cup):
    cup = new_cup("ABCDE", [{"name": "1", "heat_size": 2}], {"bye": 3})
    cup.seat(1, "AB", "CD", "E")
    cup.play("1", "AB")
    cup.change("E", status="withdrawn")
    assert support.table(cup.row)[0] == (1, "E", "3")


def test_a_drawn_heat_cannot_be_recorded_under_another_round(new_cup):
    cup = new_cup("ABC", HEATS)
    cup.seat(1)
    assert "write its round as “Heats”" in refusal(cup.record("1", "Heat A", "ABC"))


def test_a_seeded_champion_must_check_in_like_anyone(new_cup):
    cup = new_cup("Z", HEATS, check_in=True)
    cup.change("Z", joins="Final")
    assert cup.due(2) == ""
    cup.change("Z", checked_in=True)
    assert cup.due(2) == "Z"


def test_a_round_whose_seats_were_all_given_up_cannot_start(new_cup):
    cup = new_cup("AB", [{"name": "Goals", "setting": {"scale": "rodeo-ball"}}])
    cup.seat(1)
    for name in "AB":
        cup.change(name, status="no-show")
    assert refusal(cup.post("stages/1/start")) == "Nobody is seated in this round."

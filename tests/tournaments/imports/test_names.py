import pytest

from duellists.models.roster import Duellist
from duellists.roster.name_book import NameBook
from duellists.roster.operations import register_duellist
from duellists.roster.spellings import forget_spelling
from eventlog.operations import OPERATOR, operation
from rules_engine.core.errors import Invalid
from tests import support
from tests.tournaments.imports.files import bring
from tournaments.careers.identity.operations import hide_name, merge_duellists
from tournaments.championships.circuits.operations import found_circuit, set_leg
from tournaments.imports.names import settle_names
from tournaments.imports.operations import import_results
from tournaments.imports.planning import DestinationNames
from tournaments.imports.sheets.plays import read_plays
from tournaments.imports.sheets.questions import Interview, Options
from tournaments.imports.sheets.results import read_results


def sheet(*duels, answers=None, asks=True):
    """Each duel is its names, in the order of finishing."""
    rows = [
        f"Duel {number},{name},{place}"
        for number, duel in enumerate(duels, 1)
        for place, name in enumerate(duel.split(", "), 1)
    ]
    options = Options(answers=answers or {}, is_from_a_page=asks)
    return read_results("\n".join(["duel,duellist,place", *rows]).encode(), Interview(options))


def offered(club, *duels, **options):
    read = sheet(*duels, **options)
    settle_names(NameBook(club.id, None), read)
    return {key: list(question.choices) for key, question in read.interview.asked.items()}


def add(club, name):
    return register_duellist(OPERATOR, club=club.id, name=name)


@pytest.fixture
def tex(club):
    return add(club, "Tex Halloran")


def test_a_page_is_asked_about_a_newcomer_who_looks_like_a_member(club, tex):
    assert offered(club, "Tex Haloran, Ada") == {"name:Tex Haloran": ["Tex Halloran", "new"]}


def test_a_command_is_only_told(club, tex):
    read = sheet("Tex Haloran, Ada", asks=False)
    notes = settle_names(NameBook(club.id, None), read)
    assert notes == ["“Tex Haloran” is taken to be new, but looks like Tex Halloran."]
    assert read.interview.asked == {}


@pytest.mark.parametrize("asks", [True, False])
def test_an_answer_rewrites_the_name_however_it_is_capitalized(club, tex, asks):
    answers = {"name:Tex Haloran": "Tex Halloran"}
    read = sheet("Tex Haloran, Ada", "TEX HALORAN, Bo", answers=answers, asks=asks)
    settle_names(NameBook(club.id, None), read)
    assert [duel.lines[0].duellist for duel in read.duels] == ["Tex Halloran"] * 2


@operation
def save_spellings(writer, name_book):
    writer.lock(*(history.stream for history in name_book.respelt), register=True)
    writer.save(*name_book.respelt, *name_book.newcomers)
    return ""


def test_a_yes_is_remembered_until_it_is_forgotten(club, tex):
    name_book = NameBook(club.id, None)
    settle_names(name_book, sheet("Tex Haloran, Ada", answers={"name:Tex Haloran": "Tex Halloran"}))
    save_spellings(OPERATOR, name_book)
    again = sheet("Tex Haloran, Ada")
    assert settle_names(NameBook(club.id, None), again) == [
        "“Tex Haloran” is read as Tex Halloran, a spelling that the club has confirmed."
    ]
    assert (again.duels[0].lines[0].duellist, again.interview.asked) == ("Tex Halloran", {})
    together = sheet("Tex Haloran, Tex Halloran")
    settle_names(NameBook(club.id, None), together)
    assert together.duels[0].lines[0].duellist == "Tex Haloran"
    forget_spelling(OPERATOR, club=club.id, duellist=tex, name="Tex Haloran")
    assert list(offered(club, "Tex Haloran, Ada")) == ["name:Tex Haloran"]


def test_two_names_in_one_duel_are_two_people(club, tex):
    assert offered(club, "Tex Haloran, Tex Halloran", "Tex Haloran, Zoe, Zoë") == {}


def test_the_rarer_of_two_new_spellings_is_asked_about(club):
    duels = "Duch Varga, Mike", "Dutch Varga, Michael Garrity", "Dutch Varga, Ada"
    assert offered(club, *duels) == {
        "name:Duch Varga": ["Dutch Varga", "new"],
        "name:Mike": ["Michael Garrity", "new"],
    }


def test_a_hidden_duellist_is_never_offered(club, tex):
    merge_duellists(OPERATOR, duellist=add(club, "Texas Pete"), into=tex)
    hide_name(OPERATOR, duellist=tex)
    assert offered(club, "Tex Haloran, Texas Peet, Hidden") == {}


def test_a_merged_profile_gives_way_to_its_survivor(club, tex):
    merge_duellists(OPERATOR, duellist=add(club, "Texas Pete"), into=tex)
    assert offered(club, "Texas Peet, Ada") == {"name:Texas Peet": ["Tex Halloran", "new"]}
    assert offered(club, "Texas Peet, Tex Halloran") == {}


def test_another_clubs_duellist_is_offered_only_within_a_circuit(club, season):
    away = support.load("duel,duellist,place\nA,Mona Quill,1\nA,Rex Cole,2", club="Rust City")
    assert offered(club, "Mona Quill, Rex") == {}
    circuit = found_circuit(OPERATOR, club=club.id, name="Tour")
    set_leg(OPERATOR, circuit=circuit, championship=away.id)
    assert offered(club, "Mona Quill, Rex") == {
        "name:Mona Quill": ["Mona Quill [mona-quill]", "new"]
    }


def test_a_long_list_of_questions_is_put_only_on_request(club):
    duels = [f"{name} {number}, Ada" for name in ("Driver", "Drivr") for number in range(30)]
    assert len(offered(club, *duels)) == 21
    assert len(offered(club, *duels, answers={"names": "ask"})) == 31


def play(*rows):
    text = "\n".join(["duel,scale,duellist,play,target,shared_with", *rows])
    read = read_plays(text.replace("\n", "\nFinal,kills,").encode())
    return import_results(OPERATOR, DestinationNames("Tin Town", "Spring"), read)


def test_with_no_enter_rows_a_target_and_a_sharer_have_entered(club):
    play("Mona Quill,kill,Dutch Varga,Ada")
    assert [one.name for one in Duellist.objects.all()] == ["Ada", "Dutch Varga", "Mona Quill"]


@pytest.mark.parametrize("first", ["Dutch Varga,hit,Mona Quill,", "Mona Quill,hit,Dutch Varga,"])
def test_a_target_who_looks_like_someone_in_the_duel_stops_the_import(club, first):
    with pytest.raises(Invalid, match="Is “Duch Varga” the same duellist as “Dutch Varga”"):
        play(first, "Mona Quill,kill,Duch Varga,")


def test_a_target_under_a_former_spelling_is_not_entered_twice(club, tex):
    merge_duellists(OPERATOR, duellist=add(club, "Lone Star"), into=tex)
    rows = "Tex Halloran,hit,Ada,", "Ada,kill,Lone Star,"
    assert play(*rows).preview.new_duellists == ["Ada"]
    assert play(*rows).preview.unchanged_duels == 1


def test_with_enter_rows_each_unknown_name_is_quoted_once_with_the_nearest(club):
    with pytest.raises(Invalid) as refusal:
        play(
            "Mona Quill,enter,,",
            "Dutch Varga,enter,,",
            "Mona Quill,hit,Duch Varga,",
            "Mona Quil,kill,Duch Varga,Monica",
        )
    unknown = "“{}” has not entered this duel. The nearest name that has is “{}”."
    assert [(one.row, one.message) for one in refusal.value.problems] == [
        (4, unknown.format("Duch Varga", "Dutch Varga")),
        (5, unknown.format("Mona Quil", "Mona Quill")),
        (5, unknown.format("Monica", "Mona Quill")),
    ]


def test_a_preview_of_totals_does_not_name_a_hidden_duellist(season):
    hide_name(OPERATOR, duellist=support.duellist("Ada").id)
    preview = bring("Name,Duels,Wins\nAda,12,5\nBo,9,2", answers={"totals": "opening"})
    assert [one.duel for one in preview.corrections] == ["[hidden]", "Bo"]

"""The pairs are model-labelled."""

import random

import pytest

from duellists.roster.likeness import NameIndex, look_alike, nearest


def pairs(text):
    return [tuple(pair.strip().split(" / ")) for pair in text.replace("\n", "|").split("|") if pair]


ONE_PERSON = pairs("""
Tex Haloran / Tex Halloran | Duch Varga / Dutch Varga | Mona Quil / Mona Quill
Mona Qiull / Mona Quill | Txe Halloran / Tex Halloran | Tex Halorann / Tex Halloran
Dutch Vargas / Dutch Varga | Utch Varga / Dutch Varga | Erik Lund / Eric Lund
Sara Okafor / Sarah Okafor | Karl Weiss / Carl Weiss | Ann Peterson / Ann Petersen
Sidewinder / Sidewnder | Vipper / Viper | Drivr 1 / Driver 1 | Driver 01 / Driver 1
Zoe / Zoë | Jose Nunez / José Núñez | Pat O'Neil / Pat ONeil | O'Neil / ONeil
Pat O Neil / Pat O’Neil | Mary-Ann Cole / Maryann Cole | TJ Hooper / T.J. Hooper
Mad Dog / Maddog | Jurgen Muller / Jürgen Müller | Juergen Roth / Jürgen Roth
Иван Петров / Ivan Petrov | Ada 🔥 / Ada | The Baron / Baron | Dr. Ada Voss / Ada Voss
Mike Garrity / Michael Garrity | Bob Tanner / Robert Tanner | Bob Tanner / Rob Tanner
Liz Marsh / Elizabeth Marsh | Liz / Elizabeth | Mike Garity / Michael Garrity
Kaz Nowak / Kazimierz Nowak | Jon Smith / John Smith | Steven Ash / Stephen Ash
M. Garrity / Michael Garrity | Michael G / Michael Garrity | Mike G. / Michael Garrity
Michael J. Garrity / Michael Garrity | Ana Garcia / Ana Garcia Lopez
Michael "Mad Dog" Garrity / Michael Garrity | John Smith Jr / John Smith
Garrity, Michael / Michael Garrity | Garrity Michael / Michael Garrity
Garrity, M. / Michael Garrity | Garrity M / Michael Garrity | Garrity, Mike / Michael Garrity
John Smith, Jr. / John Smith Jr | Mike / Michael Garrity | Mona / Mona Quill
Garrity / Michael Garrity
""")
TWO_PEOPLE = pairs("""
Ben Quill / Mona Quill | Mona Quill / Mona Varga | Driver 1 / Driver 2 | Driver 1 / Driver 11
Driver / Driver 2 | Driver A / Driver B | Car 54 / Car 45 | 7 / 8 | Al / Ed | Jan / Jon
Ada / Ava | Bo / Bob | Cy / Ty | Mark / Mary | Maria / Mario | Jason / Mason
John Smith Jr / John Smith Sr | Rex Cole II / Rex Cole III | Tim Ash / Tom Ash
Jan Ash / Jon Ash | Mark Ash / Mary Ash | Paul Ash / Paula Ash | Jason Ash / Mason Ash
Samuel Ash / Samantha Ash | Bill Ash / Robert Ash | Ann Hall / Ann Ball | Wei Li / Wei Lu
Ann Ross / Ann Rose | M. Garrity / N. Garrity | B. Quill / Mona Quill | Mike G / Mike H
M G / Michael Garrity | M / Michael Garrity | Duch Vargo / Dutch Varga
Michael G / George Michael | Red Baron / Red Devil | The Kid / The King
王伟 / 王薇 | 🔥 / 💀 | ??? / !!!
""")


@pytest.mark.parametrize(("one", "other"), ONE_PERSON)
def test_two_spellings_of_one_person_look_alike(one, other):
    assert (look_alike(one, other), look_alike(other, one)) == (True, True)


@pytest.mark.parametrize(("one", "other"), TWO_PEOPLE)
def test_two_people_do_not(one, other):
    assert (look_alike(one, other), look_alike(other, one)) == (False, False)


def mistyped(name, dice):
    at = dice.randrange(len(name))
    return name[:at] + dice.choice(["", "e", "k", name[at] * 2]) + name[at + 1 :]


def test_the_index_misses_no_likeness():
    dice = random.Random(1)
    names = sorted({name for pair in ONE_PERSON + TWO_PEOPLE for name in pair if " " in name})
    names = [name for name in names if NameIndex([name]).like("Zz " + name, in_part=False)]
    index = NameIndex(names)
    typed = [mistyped(name, dice) for name in names]
    for name in [*names, *(one for one in typed if len(one.split()) > 1)]:
        assert set(index.like(name)) == {other for other in names if look_alike(name, other)}


@pytest.mark.parametrize(("one", "other"), ONE_PERSON)
def test_the_index_finds_each_from_the_other(one, other):
    assert (NameIndex([one]).like(other), NameIndex([other]).like(one)) == ([one], [other])


def test_a_first_name_that_fits_a_crowd_points_to_nobody():
    mikes = [f"Michael {family}" for family in ("Ash", "Birch", "Cole", "Dunn")]
    assert NameIndex(mikes[:2]).like("Mike") == mikes[:2]
    assert NameIndex(mikes).like("Mike") == []


def test_the_nearest_name_is_one_that_looks_alike_or_else_the_closest():
    assert nearest("Bob Ash", ["Bo Nash", "Robert Ash"]) == "Robert Ash"
    assert nearest("Dutchman", ["Mona Quill", "Dutch Varga"]) == "Dutch Varga"

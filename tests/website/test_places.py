"""How a result is shown beside its duellist."""

import pytest
from bs4 import BeautifulSoup

from tests import support

SHARED = """\
round,duel,duellist,place,shots,hits,kills,combatants_killed,died
1,Opener,Ada,1,10,5,2,3,
1,Opener,Bo,1,8,2,0,0,
1,Opener,Cy,3,4,1,0,0,yes
2,Closer,Ada,1,9,4,1,1,
2,Closer,Bo,2,6,3,1,0,yes
"""


def texts(client, path, selector):
    page = BeautifulSoup(client.get(path).text, "html.parser")
    return [one.get_text(strip=True) for one in page.select(selector)]


def test_a_shared_win_is_marked_and_a_whole_one_is_not(client, club):
    support.load(SHARED, rule=support.RULE)
    for path, selector, places in (
        ("/duels/spring-1-opener/", ".place", ["=1", "=1", "3"]),
        ("/duels/spring-1-opener/replay/", ".place", ["=1", "=1", "3"]),
        ("/duels/spring-2-closer/", ".place", ["1", "2"]),
        ("/duellists/ada/", "#log .place", ["1", "=1"]),
        ("/championships/spring/", ".round .place", ["=1", "1", "=1", "2", "3"]),
        ("/championships/spring/duellists/ada/", ".place", ["=1", "1"]),
        ("/handbook/compare/?a=ada&b=bo", ".place", ["1", "2", "=1", "=1"]),
    ):
        assert (path, texts(client, path, selector)) == (path, places)


@pytest.mark.parametrize(
    ("figure", "heading", "cells"),
    [
        ("wp", "Place", ["1", "=1"]),
        ("sp", "Fate", ["Survived", "Survived"]),
        ("tha", "Hits", ["4", "5"]),
        ("cka", "People", ["1", "3"]),
        ("ace", "Kills", ["1", "2"]),
    ],
)
def test_the_column_that_decides_a_figure_comes_first(client, club, figure, heading, cells):
    support.load(SHARED, rule=support.RULE)
    path = f"/duellists/ada/duels/?figure={figure}"
    assert texts(client, path, "#log tr > :nth-child(2)") == [heading, *cells]

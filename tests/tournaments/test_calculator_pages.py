import pytest

from tournaments.calculators.forms import QUESTIONS

pytestmark = pytest.mark.django_db
SHOT = "weapon=MG&skill=1&range=0.5&speed=45&size=-1&computer=0&sustained=0"
ASKED = {
    "to-hit": (f"{SHOT}&ticked=tire&roll=8", [8, "42%", "Hit"]),
    "control": ("speed=70&status=-4", ["4", "50%"]),
    "crash": ("speed=70&difficulty=4&skill=1&roll=7", [9]),
    "collision": ("kind=head-on&speed1=20&weight1=3000&speed2=20&weight2=5000", [40, "3d"]),
    "movement": ("speed=35", [1, 0.5, 1, 0, 1]),
    "hazard": ("damage=6", ["D2"]),
    "recovery": ("hc=2&skill=2", [4]),
    "skill-roll": ("skill=&modifiers=0&roll=10", [11, "8%", "Fail"]),
    "skill-cost": ("start=&end=3", [40]),
}


def test_anyone_can_ask_each_question(client):
    assert b'href="/calculators/"' in client.get("/calculators/?from=a-link").content
    for slug in QUESTIONS:
        query, figures = ASKED[slug]
        shown = client.get(f"/calculators/{slug}/?{query}").context["shown"]
        assert [*shown.figures.values()] == figures, slug


@pytest.mark.parametrize(
    ("address", "field"),
    [
        (f"to-hit/?{SHOT}&weapon=L&smoke=1", "smoke"),
        (f"to-hit/?{SHOT}&range=NaN", "range"),
        ("movement/?speed=33", "speed"),
        ("skill-cost/?start=3&end=1", "end"),
    ],
)
def test_a_mistake_is_shown_beside_its_field(client, address, field):
    page = client.get(f"/calculators/{address}")
    assert (page.context["shown"], [*page.context["form"].errors]) == (None, [field])

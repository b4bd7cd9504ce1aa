import pytest

from website.calculators.forms import QUESTIONS

pytestmark = pytest.mark.django_db
SHOT = "weapon=MG&skill=1&range=0.5&speed=45&size=-1&computer=0&sustained=0"
ASKED = {
    "to-hit": (f"{SHOT}&ticked=tire&roll=8", [8, "42%", "Hit"]),
    "control": ("speed=70&status=-4", ["4", "50%"]),
    "crash": ("speed=70&difficulty=4&skill=1&roll=7", [9]),
    "collision": ("kind=head-on&speed1=20&weight1=3000&speed2=20&weight2=5000", [40, "3d"]),
    "t-bone": (
        "speed1=40&weight1=4500&speed2=30&weight2=4500&struck=front&degrees=30",
        [20, "D2", 10, "D4"],
    ),
    "maneuvers": ("rule=multiplied&d0=1&d1=2&d3=2", ["D1", "D4", "D6"]),
    "movement": ("speed=35", [1, 0.5, 1, 0, 1]),
    "hazard": ("damage=6", ["D2"]),
    "recovery": ("hc=2&skill=2", [4]),
    "skill-roll": ("skill=&modifiers=0&roll=10", [11, "8%", "Fail"]),
    "skill-cost": ("start=&end=3", [40]),
    "ball": ("car_speed=90&car_heading=0&ball_speed=20&ball_heading=225", [70, "344°"]),
    "banner": ("inches=0.25&stationary=on&roll=5", [5, "83%", "Taken"]),
    "rodeo-character": ("driver=4&skill0=Mechanic&level0=2&gear=spare+clip", ["No", -1]),
}


def test_anyone_can_ask_each_question(client):
    assert b'href="/calculators/"' in client.get("/calculators/?from=a-link").content
    for slug in QUESTIONS:
        query, figures = ASKED[slug]
        shown = client.get(f"/calculators/{slug}/?{query}").context["shown"]
        assert [*shown.figures.values()] == figures, slug


def test_a_question_takes_its_system_or_rule(client):
    for address, figures in {
        f"to-hit/?{SHOT}&ticked=tire&system=advanced&roll=15": ["≤ 9", "38%", "Miss"],
        f"to-hit/?{SHOT}&system=gamebook&defense=10&gunnery=3": [8, "42%"],
        "control/?speed=70&status=-4&system=advanced&skill=2": ["≤ 12", "74%"],
        "crash/?speed=70&difficulty=4&skill=1&roll=7&rule=full": [12],
        "hazard/?damage=21&rule=per_five&flame=on": ["D2"],
        "skill-roll/?skill=1&modifiers=0&system=advanced": ["≤ 11", "62%"],
    }.items():
        shown = client.get(f"/calculators/{address}").context["shown"]
        assert [*shown.figures.values()] == figures, address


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

import pytest

from tests import support
from tests.website.test_api import V1, signed_in
from tournaments.results.models.championships import Championship

CUP = f"{V1}/championships/cup"
HEATS = [{"name": "Heats", "heat_size": 4, "advance": 1}, {"name": "Final", "final": True}]


class Cup:
    """A championship run through the API. A duellist's name is one letter."""

    def __init__(self, api, names, stages, rule=None, phase="running", **details):
        self.api = api
        body = {"club": "tin-town", "name": "Cup", "phase": phase, "rule": rule or {}}
        self.ok(
            api.post(f"{V1}/championships/", body | {"programme": {"stages": stages, **details}})
        )
        self.row = Championship.objects.get(slug="cup")
        self.id = self.row.id
        if names:
            self.ok(self.post("entries", names=list(names)))

    def ok(self, answer):
        assert answer.status_code < 300, answer.text
        return answer.json()

    def get(self, path):
        return self.ok(self.api.get(f"{CUP}/{path}/"))

    def post(self, path, **body):
        return self.api.post(f"{CUP}/{path}/", body)

    def change(self, name, **body):
        return self.ok(self.api.patch(f"{CUP}/entries/{name.lower()}/", body))

    def statuses(self):
        return {row["duellist"]["name"]: row["status"] for row in self.get("entries")["results"]}

    def reseat(self, number, *heats):
        body = [
            {"name": f"Heat {mark}", "seats": list(heat.lower())}
            for mark, heat in zip("ABCDEF", heats, strict=False)
        ]
        return self.api.put(f"{CUP}/stages/{number}/seats/", {"heats": body})

    def seat(self, number, *heats):
        """Draw, seat as given if any heats are, and publish."""
        self.ok(self.post(f"stages/{number}/draw", seed=1))
        if heats:
            self.ok(self.reseat(number, *heats))
        return self.ok(self.post(f"stages/{number}/publish"))

    def record(self, round, name, order, **more):
        body = {"championship": "cup", "round": round, "name": name, "sheet": sheet(order)}
        return self.api.post(f"{V1}/duels/", body | more)

    def play(self, round, *orders):
        for mark, order in zip("ABCDEF", orders, strict=False):
            if order:
                self.ok(self.record(round, "Final" if round == "Final" else f"Heat {mark}", order))

    def correct(self, name, order):
        duel = support.duel(name)
        body = {"name": name, "round": duel.round, "sheet": sheet(order)}
        self.ok(self.api.put(f"{V1}/duels/{duel.slug}/", body))

    def seats(self, number):
        return [letters(heat["seats"]) for heat in self.get(f"stages/{number}")["heats"]]

    def due(self, number):
        return letters(self.get(f"stages/{number}")["due"])

    def ranks(self, **when):
        return [(rank, name) for rank, name, _ in support.table(self.row, **when)]


def sheet(order):
    return [{"name": name, "place": place} for place, name in enumerate(order, 1)]


def letters(rows):
    return "".join(row.get("duellist", row)["name"] for row in rows)


def refusal(answer):
    assert answer.status_code == 400, answer.text
    return answer.json()["errors"][0]["detail"]


@pytest.fixture
def new_cup(club, organizer):
    return lambda *args, **details: Cup(signed_in(organizer), *args, **details)


@pytest.fixture
def cup(new_cup):
    """Two heats are played. A and D have won them."""
    cup = new_cup("ABCDEF", HEATS)
    cup.seat(1, "ABC", "DEF")
    cup.play("Heats", "ABC", "DEF")
    return cup

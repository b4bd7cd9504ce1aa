"""The crew's gear, apart from hand weapons, which are in the weapons tables."""

from rules_engine.vehicles.design import CrewPosition
from rules_engine.vehicles.equipment import Equipment, Gear, Price, by_name

COMPUTER, BODY_ARMOR = "computer", "body armor"


def _computer(name: str, price: Price, *, bonus: int, words: tuple[str, ...]) -> Gear:
    return Gear(
        name, price, words=words, stored_as="computer", figure=bonus, slot=COMPUTER, built_in=True
    )


def _body_armor(name: str, price: Price, *, dp: int, words: tuple[str, ...]) -> Gear:
    return Gear(name, price, words=words, stored_as="body_armor", figure=dp, slot=BODY_ARMOR)


GEAR: dict[str, Gear] = by_name(
    _computer(
        "targeting computer",
        Price(cost=1000),
        bonus=1,
        words=("targetting computer", "computer", "tc"),
    ),
    _computer(
        "hi-res computer",
        Price(cost=4000),
        bonus=2,
        words=(
            "hires computer",
            "high res computer",
            "hi res targeting computer",
            "high resolution computer",
            "hrc",
            "hrtc",
        ),
    ),
    _computer("cyberlink", Price(cost=16000, weight=100, spaces=1), bonus=3, words=("cyber link",)),
    _body_armor("body armor", Price(cost=250), dp=3, words=("body armour", "ba")),
    _body_armor(
        "improved body armor",
        Price(cost=1500),
        dp=6,
        words=("improved body armour", "imp body armor", "iba"),
    ),
)

# It is counted with the hand weapon that is listed before it, and its ammunition is extra.
SPARE_CLIP = Equipment("spare clip", Price(cost=50), words=("extra clip", "clip"), stored_as="")


def gear_at(seat: CrewPosition) -> list[Gear]:
    return [GEAR[name] for name in seat.gear if name in GEAR]


def gear_for(slot: str) -> dict[str, Gear]:
    return {name: gear for name, gear in GEAR.items() if gear.slot == slot}

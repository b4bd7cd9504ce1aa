"""The stock designs."""

from functools import cache
from importlib.resources import files

from rules_engine.core.errors import Refused
from rules_engine.core.event import Value
from rules_engine.core.toml import read_toml
from rules_engine.vehicles.design import Design


class Stock(Value, frozen=True):
    rodeo: tuple[str, ...]
    designs: dict[str, Design]


@cache
def stock() -> Stock:
    return read_toml(files(__package__).joinpath("stock.toml").read_text("utf-8"), Stock, "")


def stock_design(key: str) -> Design:
    if key not in stock().designs:
        raise Refused(f"Choose a stock car: {', '.join(stock().designs)}.", "stock")
    return stock().designs[key]

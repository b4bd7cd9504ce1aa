"""Reading TOML: the shipped tables, and the files that users give."""

import tomllib
from decimal import Decimal, InvalidOperation
from typing import TypeVar

import msgspec

from rules_engine.core.errors import Refused

T = TypeVar("T")


def read_toml(text: str, shape: type[T], field: str) -> T:
    """Decimals are kept exact, and an unknown key is refused."""
    try:
        return msgspec.convert(tomllib.loads(text, parse_float=Decimal), shape, strict=False)
    except (tomllib.TOMLDecodeError, msgspec.ValidationError) as error:
        raise Refused(f"The {field} file cannot be read: {error}.", field) from error
    except (ValueError, InvalidOperation) as error:
        raise Refused(f"The {field} file holds a number that is out of range.", field) from error
    except RecursionError as error:
        raise Refused(f"The {field} file is nested too deeply.", field) from error

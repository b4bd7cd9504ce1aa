"""Slips: what is allowed, but is probably not what was meant."""

from rules_engine.core.errors import Problem


class Slip(Problem, frozen=True, kw_only=True):
    """A page asks about it before saving. The API saves, and reports it."""

    # Stands for the suspect values, so that an answer does not cover others typed later.
    key: str
    # What its field was probably meant to hold, if one value stands out.
    likely: str = ""
    # The words of the two answers: to put in the likely value, and to go on as typed.
    mend: str = ""
    keep: str = "It is right as it is"

"""Doubts: what is allowed, but is more likely a slip than meant."""

from rules_engine.core.errors import Problem


class Doubt(Problem, frozen=True, kw_only=True):
    """A page asks about it before saving. The API saves, and reports it."""

    # Stands for the values in doubt, so that an answer does not cover others typed later.
    key: str
    # What its field was probably meant to hold, if one value stands out.
    likely: str = ""
    # The words of the two answers: to put in the likely value, and to go on as typed.
    mend: str = ""
    keep: str = "It is right as it is"

"""An undo stores ordinary events. Only the id of its command says what it took back.

The undo of command "abc" is "abc.1", the undo of that is "abc.2", and so on.
"""

from typing import NamedTuple


class Lineage(NamedTuple):
    original: str
    # How many undos lead from the original to this command.
    undos: int

    @classmethod
    def of(cls, command: str) -> "Lineage":
        original, _, undos = command.rpartition(".")
        return cls(original, int(undos)) if original and undos.isdecimal() else cls(command, 0)

    def later(self, undos: int = 1) -> str:
        """The id of the command that comes this many undos after this one."""
        return f"{self.original}.{self.undos + undos}"

from argparse import ArgumentTypeError

from django.core.management import CommandParser

# The most that a process pool can have on Windows.
_MOST = 61


def add_processes_option(parser: CommandParser) -> None:
    parser.add_argument(
        "--processes",
        type=_count,
        metavar="N",
        help="use this many processes on this machine; default: the workers, or else its cores",
    )


def _count(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= _MOST):
        raise ArgumentTypeError(f"must be a whole number from 1 to {_MOST}")
    return int(text)

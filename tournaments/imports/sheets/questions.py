"""Ask, never guess: what a sheet leaves open, and what the user has said about it."""

from collections.abc import Callable, Collection, Iterable, Mapping
from decimal import Decimal

import msgspec

from rules_engine.core.errors import Invalid, Problem, Refused
from tournaments.imports.sheets.files import ENCODINGS
from tournaments.imports.sheets.tabs import Tab

# How cells are written. Each is an option of its own, which can be given before it is asked.
NOTATIONS = {
    "date_order": {"dmy": "Day first: 03/04 is 3 April", "mdy": "Month first: 03/04 is 4 March"},
    "decimal_mark": {"point": "Point: 1,250.5", "comma": "Comma: 1.250,5"},
    "encoding": ENCODINGS,
}
# The key of a question whose every answer is HEADING=FIELD.
COLUMN = "column"

# Given a sheet's headings in lower case, it finds the fields that the club last chose for them.
Recall = Callable[[Collection[str]], Mapping[str, str]]


class Options(msgspec.Struct, frozen=True):
    """What the user has said about a sheet. Whatever is empty is worked out, or asked."""

    date_order: str = ""
    decimal_mark: str = ""
    encoding: str = ""
    # A heading, and the field that its column holds.
    columns: dict[str, str] = {}
    # A question's key, and one of its choices.
    answers: dict[str, str] = {}
    # A page asks "Is this ...?" of a newcomer, and before an undated duel replaces its namesake.
    # Commands and the API go ahead, and report what they did.
    is_from_a_page: bool = False
    # Points for 1st, 2nd and so on, to go into the championship's table rule.
    places: tuple[Decimal, ...] = ()

    def told(self, columns: Iterable[str] = (), answers: Iterable[str] = ()) -> "Options":
        """With more choices, written as HEADING=FIELD, and more answers, as KEY=CHOICE."""
        chosen, answered = dict(self.columns), dict(self.answers)
        columns = list(columns)
        for answer in answers:
            if answer.startswith(f"{COLUMN}="):
                columns.append(answer.removeprefix(f"{COLUMN}="))
            else:
                answered.update([_pair(answer)])
        chosen.update(map(_pair, columns))
        return msgspec.structs.replace(self, columns=chosen, answers=answered)


def _pair(written: str) -> tuple[str, str]:
    left, sign, right = written.rpartition("=")
    if not sign:
        raise Refused(f"“{written[:100]}” needs an equals sign, as in Racer=duellist.")
    return left.strip(), right.strip()


class Question(msgspec.Struct, frozen=True):
    """`choices` are each answer, and what it means. The text never names a command's flag."""

    key: str
    text: str
    choices: dict[str, str]
    answer: str = ""


class Unanswered(Invalid):
    """The sheet can be read two ways, so nothing of it is stored yet."""

    def __init__(self, questions: list[Question]) -> None:
        super().__init__(Problem(question.text) for question in questions)
        self.questions = questions


class Interview:
    """Gathers the questions of one import, so that the user meets them all at once.

    It also keeps the file's tabs, so that a page can show how they were read even if that failed.
    """

    def __init__(self, options: Options | None = None, recall: Recall = lambda _: {}) -> None:
        self.options = options or Options()
        self.recall = recall
        self.tabs: list[Tab] = []
        self.asked: dict[str, Question] = {}

    def ask(self, key: str, text: str, choices: Mapping[str, str]) -> str:
        """The user's answer. Until there is one it is "", and the import will stop to ask."""
        answer = self.options.answers.get(key, "")
        if key in NOTATIONS:
            answer = getattr(self.options, key) or answer
        if answer and answer not in choices:
            raise Refused(f"The answer to “{key}” must be one of: {', '.join(choices)}.")
        self.asked.setdefault(key, Question(key, text, dict(choices), answer))
        return answer

    def ask_of_columns(self, text: str, choices: Mapping[tuple[str, str], str]) -> None:
        """Each choice is a column's key and a field. The answer comes back as a column's choice."""
        written = {f"{key}={field}": label for (key, field), label in choices.items()}
        self.asked.setdefault(text, Question(COLUMN, text, written))

    @property
    def waiting(self) -> list[Question]:
        return [question for question in self.asked.values() if not question.answer]

    def require_answers(self) -> None:
        if self.waiting:
            raise Unanswered(self.waiting)

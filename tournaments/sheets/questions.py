"""Ask, never guess: what a sheet leaves open, and what the user has said about it."""

from collections.abc import Mapping

import msgspec

from rules_engine.errors import Invalid, Problem, Refused


class Options(msgspec.Struct, frozen=True):
    """What the user has said about a sheet. Whatever is empty is worked out, or asked."""

    date_order: str = ""
    decimal_mark: str = ""
    encoding: str = ""
    # A heading, and the field that its column holds.
    columns: dict[str, str] = {}
    # A question's key, and one of its choices.
    answers: dict[str, str] = {}
    # A page asks "Is this ...?" of a newcomer. Commands and the API only report the likeness.
    asks_about_names: bool = False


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
    """Gathers the questions of one import, so that the user meets them all at once."""

    def __init__(self, options: Options | None = None) -> None:
        self.options = options or Options()
        self.asked: dict[str, Question] = {}

    def ask(self, key: str, text: str, choices: Mapping[str, str]) -> str:
        """The user's answer. Until there is one it is "", and the import will stop to ask."""
        answer = self.options.answers.get(key, "")
        if answer and answer not in choices:
            raise Refused(f"The answer to “{key}” must be one of: {', '.join(choices)}.")
        self.asked.setdefault(key, Question(key, text, dict(choices), answer))
        return answer

    def require_answers(self) -> None:
        if waiting := [question for question in self.asked.values() if not question.answer]:
            raise Unanswered(waiting)

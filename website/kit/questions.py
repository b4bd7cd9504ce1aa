"""A form that stops to ask "Is this ...?", and is sent again with each answer."""

from base64 import b64decode, b64encode
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import HttpRequest
from django.utils.datastructures import MultiValueDict

NEW = "new"
_ANSWER, _ALL_NEW, _KEPT_FILE = "is:", "all_new", "kept:"
_MOST_SHOWN = 20


class NameQuestion(NamedTuple):
    """`candidates` are how to write each of those whom the name may mean, and who that is."""

    name: str
    candidates: Mapping[str, str]


class MustAsk(Exception):
    """Raised by a form's action, before it stores anything."""

    def __init__(self, questions: Sequence[NameQuestion]) -> None:
        super().__init__()
        self.questions = questions


def answers_in(request: HttpRequest) -> dict[str, str]:
    """Each name with what was said of it. A button's value comes after the one that it changes."""
    said = {
        field.removeprefix(_ANSWER): request.POST.get(field, "")
        for field in request.POST
        if field.startswith(_ANSWER)
    }
    said |= dict.fromkeys(request.POST.get(_ALL_NEW, "").splitlines(), NEW)
    return {name: answer for name, answer in said.items() if answer}


def files_in(request: HttpRequest) -> MultiValueDict[str, Any]:
    """With those that were sent before a question, since a browser cannot choose a file again."""
    files = request.FILES.copy()
    for field in request.POST:
        if field.startswith(_KEPT_FILE) and field.removeprefix(_KEPT_FILE) not in files:
            content, _, name = request.POST.get(field, "").partition(" ")
            with suppress(ValueError):
                files[field.removeprefix(_KEPT_FILE)] = SimpleUploadedFile(name, b64decode(content))
    return files


def asking(
    request: HttpRequest, questions: Sequence[NameQuestion], files: Mapping[str, Any]
) -> dict[str, Any]:
    """What `parts/questions.html` shows, and what it carries on to the next sending."""
    waiting = [question.name for question in questions]
    answers = {name: said for name, said in answers_in(request).items() if name not in waiting}
    if not (questions or answers):
        return {}
    return {
        "questions": questions[:_MOST_SHOWN],
        "more": len(questions[_MOST_SHOWN:]),
        "waiting": "\n".join(waiting),
        "answers": list(answers.items()),
        "files": [(field, file.name, _encoded(file)) for field, file in files.items()],
    }


def _encoded(file: Any) -> str:
    file.seek(0)
    return b64encode(file.read()).decode()

"""A page asks about a newcomer who looks like someone else. The API only reports it."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.http import HttpRequest
from rest_framework import serializers
from rest_framework.response import Response

from duellists.roster.lookalikes import Likeness
from website.kit.questions import NEW, MustAsk, NameQuestion, answers_in


def ask_about(request: HttpRequest, likenesses: Iterable[Likeness]) -> Mapping[str, str]:
    """Each typed name that is someone else's, with how to write it. For a `form_page` action."""
    answers, meant, questions = answers_in(request), {}, []
    for likeness in likenesses:
        candidates = {one.written: str(one) for one in likeness.like}
        answer = answers.get(likeness.name)
        if answer in candidates:
            meant[likeness.typed] = answer
        elif answer != NEW:
            questions.append(NameQuestion(likeness.name, candidates))
    if questions:
        raise MustAsk(questions)
    return meant


class LookalikeSerializer(serializers.Serializer[Any]):
    slug = serializers.CharField(source="duellist.slug")
    name = serializers.CharField(source="duellist.name")
    club = serializers.CharField(source="duellist.club.slug")
    described = serializers.CharField(source="*", help_text="The name, and any other club's.")


class LikenessSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(help_text="A name that matched nobody.")
    like = LookalikeSerializer(many=True, help_text="Those whom it looks like, likeliest first.")


class Likenesses(serializers.Serializer[Any]):
    likenesses = LikenessSerializer(
        many=True, read_only=True, help_text="Newcomers who may be misspelt or already known."
    )


def reporting(response: Response, likenesses: Iterable[Likeness]) -> Response:
    # Every play comes through here, and should not pay for a serializer.
    response.data["likenesses"] = [LikenessSerializer(one).data for one in likenesses]
    return response

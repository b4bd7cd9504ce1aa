"""The part of a fight's state that its scenario gives."""

from typing import Any

from rest_framework import serializers


def _point() -> serializers.ListField:
    return serializers.ListField(child=serializers.FloatField(), help_text="Squares east, north.")


class _Labelled(serializers.Serializer[Any]):
    label = serializers.CharField()  # type: ignore[assignment]


class FightArrowSerializer(_Labelled):
    start = _point()
    end = _point()


class FightReportSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    kind = serializers.CharField()
    state = serializers.CharField()
    alert = serializers.BooleanField(help_text="Whether it wants the table's attention.")
    arrows = FightArrowSerializer(many=True)


class FightThingSerializer(serializers.Serializer[Any]):
    id = serializers.CharField(help_text="What an action gives as its `thing`.")
    name = serializers.CharField()
    kind = serializers.CharField()


class FightNumberSerializer(_Labelled):
    key = serializers.CharField(help_text="In the action's `given`.")
    least = serializers.IntegerField()
    most = serializers.IntegerField()
    default = serializers.IntegerField()
    names = serializers.ListField(
        child=serializers.CharField(), help_text="What each value means, from `least` up."
    )


class FightMoveSerializer(_Labelled):
    move = serializers.CharField(help_text="For a `special` action.")
    by_duellist = serializers.BooleanField(help_text="Whether it takes a `who`.")
    on = serializers.CharField(help_text="The kind of `thing` that it takes, if any.")
    things = serializers.ListField(child=serializers.CharField(), help_text="Those of that kind.")
    asks = FightNumberSerializer(many=True)


class FightScenarioSerializer(serializers.Serializer[Any]):
    key = serializers.CharField()
    name = serializers.CharField()
    arena = serializers.CharField()
    own_characters = serializers.BooleanField(help_text="Whether fielding takes `skills`.")
    due = serializers.ListField(child=serializers.CharField(), help_text="In this phase.")
    reports = FightReportSerializer(many=True)
    things = FightThingSerializer(many=True)
    moves = FightMoveSerializer(many=True)

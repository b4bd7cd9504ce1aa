import json
from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.text import Truncator

from eventlog.models import StoredEvent


class ReadOnlyAdmin(admin.ModelAdmin[Any]):
    """Events and projections are never saved from a form."""

    actions = None
    view_on_site = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(StoredEvent)
class EventAdmin(ReadOnlyAdmin):
    list_display = ("position", "recorded", "type", "summary")
    list_filter = ("type",)
    search_fields = ("payload", "stream", "type", "=actor", "=command")
    search_help_text = "Search payloads, streams, types, and the ids of actors and commands."
    ordering = ("-position",)
    show_full_result_count = False
    fields = (
        "position",
        "type",
        "schema",
        "in_stream",
        "version",
        "actor",
        "recorded_at",
        "command",
        "contents",
        "salt",
        "digest",
        "hash",
    )

    @admin.display(description="Recorded (UTC)", ordering="position")
    def recorded(self, event: StoredEvent) -> str:
        return event.recorded_at[:19].replace("T", " ")

    @admin.display(description="Stream", ordering="stream")
    def in_stream(self, event: StoredEvent) -> str:
        return format_html('<a href="/admin/eventlog/storedevent/?q={0}">{0}</a>', event.stream)

    @admin.display(description="Payload")
    def summary(self, event: StoredEvent) -> str:
        return Truncator(event.payload).chars(90)

    @admin.display(description="Payload")
    def contents(self, event: StoredEvent) -> str:
        try:
            text = json.dumps(json.loads(event.payload), indent=2, ensure_ascii=False)
        except ValueError:
            text = event.payload
        return format_html("<pre>{}</pre>", text)

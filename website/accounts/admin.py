from django.apps import apps
from django.contrib import admin
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.http import HttpRequest

from duellists.accounts import links
from duellists.models.accounts import Account
from website.kit.addresses import absolute

# Rights come from club roles, so groups would mean nothing.
admin.site.unregister(Group)
# Its lists of wrong passwords would be headed by the name of the library that keeps them.
apps.get_app_config("axes").verbose_name = "Sign-ins"


@admin.register(Account)
class AccountAdmin(admin.ModelAdmin[Account]):
    list_display = ("username", "email", "is_superuser", "is_active", "last_login")
    search_fields = ("username", "email", "=id")
    fields = ("username", "id", "email", "is_active", "is_superuser", "joined_at", "last_login")
    readonly_fields = ("username", "id", "joined_at", "last_login")
    ordering = ("username_key",)
    actions = ("make_reset_links",)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Account | None = None) -> bool:
        """The log names accounts by id. Make one inactive instead."""
        return False

    def get_readonly_fields(self, request: HttpRequest, obj: Account | None = None) -> list[str]:
        own = ["is_active", "is_superuser"] if obj == request.user else []
        return [*self.readonly_fields, *own]

    @admin.action(description="Make a password reset link")
    def make_reset_links(self, request: HttpRequest, accounts: QuerySet[Account]) -> None:
        for account in accounts:
            link = absolute(request, links.reset_path(account))
            self.message_user(request, f"Give this to {account.username}: {link}")

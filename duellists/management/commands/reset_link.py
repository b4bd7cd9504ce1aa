from typing import Any

from axes.utils import reset
from django.core.management import CommandError, CommandParser

from duellists.accounts import links
from duellists.models.accounts import Account
from eventlog.management.base import SiteCommand


class Command(SiteCommand):
    help = "Print a password reset link for an account, and lift its lock-out."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            account = Account.objects.get_by_natural_key(options["username"])
        except Account.DoesNotExist:
            raise CommandError(f"There is no account called “{options['username']}”.") from None
        reset(username=account.username_key)
        self.stdout.write(links.last_address() + links.reset_path(account))

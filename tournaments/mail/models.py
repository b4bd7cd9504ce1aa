from datetime import timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from duellists.models.accounts import Account
from duellists.models.secrets import Secret
from eventlog.fields import KeyField

CONFIRMATION_LIFE = timedelta(days=3)


class Subscription(Secret):
    """An account's choice. Its secret can only stop the messages."""

    account = models.OneToOneField(Account, models.CASCADE, related_name="subscription")
    wanted = models.BooleanField(default=False)
    # The address whose owner last opened a confirmation link.
    confirmed_address = models.EmailField(blank=True)

    SALT = "duelmaster.subscription"

    @classmethod
    def of(cls, account: str) -> "Subscription":
        """Unsaved, if the account has never chosen."""
        found = cls.objects.select_related("account").filter(account=account).first()
        return found or cls(account=Account.objects.get(pk=account))

    @classmethod
    def active(cls) -> models.QuerySet["Subscription"]:
        return cls.objects.select_related("account").filter(wanted=True, account__is_active=True)

    @property
    def is_confirmed(self) -> bool:
        """An address that is changed, by anyone and anywhere, is no longer confirmed."""
        return bool(self.confirmed_address) and self.confirmed_address == self.account.email

    @property
    def stop_path(self) -> str:
        return reverse("stop_mail", args=[self.secret])


class Confirmation(Secret):
    """A link that asks an address's owner whether the site may write there."""

    account = models.ForeignKey(Account, models.CASCADE, related_name="+")
    address = models.EmailField()
    asked_at = models.DateTimeField(default=timezone.now)
    sent_at = models.DateTimeField(null=True)

    SALT = "duelmaster.confirmation"

    def get_absolute_url(self) -> str:
        return reverse("confirm_mail", args=[self.secret])

    @classmethod
    def usable(cls) -> models.QuerySet["Confirmation"]:
        fresh = cls.objects.filter(sent_at__gt=timezone.now() - CONFIRMATION_LIFE)
        return fresh.filter(address=models.F("account__email"), account__subscription__wanted=True)

    @classmethod
    def unsent(cls, account: Account) -> models.QuerySet["Confirmation"]:
        return cls.objects.filter(account=account, address=account.email, sent_at=None)


class AskedAddress(models.Model):
    """One confirmation link was asked for this address. It is a digest, and outlives accounts."""

    digest = KeyField(db_index=True)
    asked_at = models.DateTimeField(default=timezone.now, db_index=True)

    @staticmethod
    def digest_of(address: str) -> str:
        return salted_hmac("duelmaster.asked-address", address.casefold()).hexdigest()


class SentNeed(models.Model):
    """One key of a need that has been mailed. It is a digest, so it holds nobody's text."""

    account = models.ForeignKey(Account, models.CASCADE, related_name="+", db_index=False)
    digest = KeyField()

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("account", "digest"), name="a_need_is_sent_once"),
        )


class NextLook(models.Model):
    """When to look for an account's new needs. It changes every minute, so backups leave it out."""

    account = models.OneToOneField(
        Account, models.CASCADE, primary_key=True, related_name="next_look"
    )
    due_at = models.DateTimeField(default=timezone.now, db_index=True)

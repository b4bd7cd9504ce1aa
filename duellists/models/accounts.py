from typing import ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.db import models, transaction

from duellists.models.clubs import Duty, clubs_where
from duellists.models.secrets import Secret
from eventlog.fields import KeyField
from eventlog.streams import new_id
from rules_engine.core import limits
from rules_engine.core.text import name_key


class AccountManager(BaseUserManager["Account"]):
    def get_by_natural_key(self, username: str | None) -> "Account":
        return self.get(username_key=name_key(username or ""))

    def create_user(
        self, username: str, password: str | None = None, **fields: object
    ) -> "Account":
        account = self.model(username=username, **fields)
        account.set_password(password)
        account.save()
        return account

    def create_superuser(self, username: str, password: str | None = None) -> "Account":
        return self.create_user(username, password, is_superuser=True)


class Account(AbstractBaseUser):
    id = KeyField(primary_key=True, default=new_id, editable=False)
    username = models.CharField(max_length=50, unique=True, validators=[UnicodeUsernameValidator()])
    # Phones capitalise the first letter, and SQLite's iexact knows only ASCII.
    username_key = KeyField(unique=True, editable=False)
    email = models.EmailField("e-mail", blank=True)
    is_active = models.BooleanField("active", default=True)
    is_superuser = models.BooleanField("administrator", default=False)
    joined_at = models.DateTimeField(auto_now_add=True)

    objects: ClassVar[AccountManager] = AccountManager()

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"

    def save(self, *args: object, **kwargs: object) -> None:
        self.username_key = name_key(self.username)
        # Django holds a new password here until it is saved, and not one that is only rehashed.
        has_new_password = getattr(self, "_password", None) is not None
        with transaction.atomic():
            super().save(*args, **kwargs)  # type: ignore[arg-type]
            if has_new_password:
                self.tokens.all().delete()

    @property
    def is_staff(self) -> bool:
        """Whoever can rule in some club may enter the admin site."""
        return self.is_superuser or clubs_where(self.pk, Duty.RULE).exists()

    def has_perm(self, perm: str, obj: object = None) -> bool:
        return self.is_active and self.is_superuser

    def has_module_perms(self, app_label: str) -> bool:
        return self.has_perm(app_label)


class Token(Secret):
    account = models.ForeignKey(Account, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=limits.NAME_LENGTH)
    created_at = models.DateTimeField(auto_now_add=True)

    SALT = "duelmaster.token"

    class Meta:
        ordering = ("created_at", "id")

    @classmethod
    def usable(cls) -> models.QuerySet["Token"]:
        return cls.objects.select_related("account").filter(account__is_active=True)


class IssuedLink(models.Model):
    """A link that this very site gave out. A copy of the site can sign one, but not list it."""

    digest = KeyField(primary_key=True)
    expires_at = models.DateTimeField()


def username_of(column: str) -> models.Subquery:
    """For a projection that names an account. None if a restored log has outlived it."""
    return models.Subquery(Account.objects.filter(pk=models.OuterRef(column)).values("username"))

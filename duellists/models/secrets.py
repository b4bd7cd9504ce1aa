from typing import ClassVar

from django.core import signing
from django.db import models

from eventlog.fields import KeyField
from eventlog.streams import new_id


class Secret(models.Model):
    """A row that grants a right. Its secret is its signed id, which the database cannot reveal."""

    id = KeyField(primary_key=True, default=new_id)

    SALT: ClassVar[str]

    class Meta:
        abstract = True

    @property
    def secret(self) -> str:
        return signing.Signer(salt=self.SALT, sep=".").sign(self.id)

    @classmethod
    def id_of(cls, secret: str) -> str:
        """Empty if the secret is not one of ours."""
        try:
            return signing.Signer(salt=cls.SALT, sep=".").unsign(secret)
        except signing.BadSignature:
            return ""

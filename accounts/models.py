import hashlib
import secrets
from typing import Any, ClassVar

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models, transaction


def new_token() -> str:
    """An address or key that cannot be guessed: 128 random bits."""
    return secrets.token_urlsafe(16)


def hashed(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


class People(UserManager["Person"]):
    use_in_migrations = False

    def get_by_natural_key(self, username: str | None) -> "Person":
        return super().get_by_natural_key(Person.normalize_username(username))


class Person(AbstractUser):
    """Someone who owns characters or runs parties. A guest has no password."""

    objects: ClassVar[People] = People()
    address = ""  # where the request in hand came from; never stored

    @transaction.atomic
    def save(self, *args: Any, **kwargs: Any) -> None:
        # Here, so that the admin and `changepassword` also shut every old way in.
        if getattr(self, "_password", None) is not None and self.pk:
            self.keys.all().delete()
            self.devices.exclude(person__password__startswith=UNUSABLE_PASSWORD_PREFIX).delete()
        super().save(*args, **kwargs)

    @classmethod
    def normalize_username(cls, username: Any) -> Any:
        # Phones capitalize the first letter unasked.
        return username and super().normalize_username(username).lower()

    @property
    def is_guest(self) -> bool:
        return not self.has_usable_password()


class Device(models.Model):
    """A browser that acts as a person. Only the hash of its cookie is stored."""

    token_hash = models.CharField(primary_key=True, max_length=64)
    person = models.ForeignKey(Person, models.CASCADE, related_name="devices")
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"A browser of {self.person}"


class Key(models.Model):
    """A link or code that works once. Only its hash is stored."""

    class Purpose(models.TextChoices):
        DEVICE = "device"  # opens the person's things in one more browser
        CODE = "code"  # the recovery code; an account also takes a new password
        RESCUE = "rescue"  # the same, as a link from the host
        INVITATION = "invitation"  # lets a stranger into a closed site
        CHARACTER = "character"  # hands over one character; the person is the GM who made it

    token_hash = models.CharField(primary_key=True, max_length=64)
    purpose = models.CharField(max_length=10, choices=Purpose)
    person = models.ForeignKey(Person, models.CASCADE, null=True, related_name="keys")
    about = models.CharField(max_length=22, blank=True, help_text="A character's id, or nothing.")
    expires = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"A {self.purpose} key"


class Tally(models.Model):
    """How often something has happened lately."""

    key = models.CharField(primary_key=True, max_length=64)
    count = models.PositiveIntegerField(default=0)
    until = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"{self.count} until {self.until}"

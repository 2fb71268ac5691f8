import secrets

from django.contrib.auth.models import AbstractUser
from django.db import models


def new_token() -> str:
    """An address or key that cannot be guessed: 128 random bits."""
    return secrets.token_urlsafe(16)


class Person(AbstractUser):
    """Someone who owns characters or runs parties. A guest has no password."""


class Device(models.Model):
    """A browser that acts as a person. Only the hash of its cookie is stored."""

    token_hash = models.CharField(primary_key=True, max_length=64)
    person = models.ForeignKey(Person, models.CASCADE, related_name="devices")
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"A browser of {self.person}"

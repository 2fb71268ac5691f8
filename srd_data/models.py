import json
import secrets

from django.conf import settings
from django.db import models
from django.urls import reverse

from rules.errors import Refusal
from rules.homebrew.contents import MOST_ENTRIES, Contents
from srd_data.official.models import OfficialText as OfficialText  # so that Django finds it

MOST_BYTES = 500_000


class StoredPack(models.Model):
    id = models.CharField(primary_key=True, max_length=80)
    data = models.TextField()
    fingerprint = models.CharField(max_length=64, blank=True, help_text="Of the built-in files.")

    def __str__(self) -> str:
        return self.id


class StoredEntry(models.Model):
    pack = models.ForeignKey(StoredPack, models.CASCADE, related_name="entries")
    kind = models.CharField(max_length=20)
    entry_id = models.CharField(max_length=200)
    data = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint("kind", "entry_id", name="one_entry_an_id")]

    def __str__(self) -> str:
        return f"{self.kind}:{self.entry_id}"


class HomebrewPack(models.Model):
    id = models.CharField(primary_key=True, max_length=14)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="packs")
    name = models.CharField(max_length=120)
    document = models.TextField()
    # Random, not counted: after a rollback or a restore, a count could come round again.
    revision = models.CharField(max_length=16)
    desk = models.TextField(default="{}", help_text="The editor's drafts and bin.")
    previous = models.TextField(blank=True, help_text="What Undo goes back to.")
    binned = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("pack", args=[self.id])

    def contents(self) -> Contents:
        return Contents.stored(self.id, json.loads(self.document))

    def hold(self, contents: Contents) -> None:
        document = json.dumps(contents.document(), ensure_ascii=False, separators=(",", ":"))
        if len(contents.entries) > MOST_ENTRIES or len(document.encode()) > MOST_BYTES:
            limit = f"{MOST_ENTRIES} entries and {MOST_BYTES // 1000} kB"
            raise Refusal(f"A pack holds at most {limit}. Put the rest in another pack.")
        if document != self.document:
            self.name, self.document = contents.pack.name, document
            self.revision = secrets.token_hex(8)

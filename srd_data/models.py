from django.db import models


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

from django.db import models


class OfficialText(models.Model):
    """Not tied to the stored entry, so that it outlasts an update of the packs."""

    key = models.CharField(primary_key=True, max_length=220, help_text="The entry's kind and id.")
    text = models.TextField()

    def __str__(self) -> str:
        return self.key

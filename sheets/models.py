from django.db import models
from django.urls import reverse

from accounts.models import Person, new_token
from parties.models import Party, parse_rules
from rules.house_rules import HouseRules


class Character(models.Model):
    id = models.CharField(primary_key=True, max_length=22, default=new_token, editable=False)
    owner = models.ForeignKey(Person, models.CASCADE, related_name="characters")
    party = models.ForeignKey(Party, models.SET_NULL, null=True, blank=True, related_name="members")
    build = models.TextField()
    play = models.TextField(default="{}")
    rules = models.TextField(default="{}", help_text="Used while the character has no party.")
    # Copied from the sheet at each write, so that lists need not derive it.
    name = models.CharField(max_length=120)
    sentence = models.TextField(blank=True)
    tier = models.PositiveSmallIntegerField(default=1)
    totals = models.TextField(default="{}", help_text="To tell what a content update changed.")

    finished = models.BooleanField(default=False)
    binned = models.BooleanField(default=False)
    away = models.BooleanField(default=False)
    claimable = models.BooleanField(default=False)
    official_wording = models.BooleanField(default=False)
    lent_to = models.ForeignKey(Person, models.SET_NULL, null=True, blank=True, related_name="+")
    share_token = models.CharField(max_length=22, unique=True, null=True, blank=True)
    watch_token = models.CharField(max_length=22, unique=True, default=new_token)
    portrait_version = models.CharField(max_length=22, blank=True)
    version = models.PositiveBigIntegerField(default=1)
    created = models.DateTimeField(auto_now_add=True)
    changed = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("sheet", args=[self.id])

    @property
    def house_rules(self) -> HouseRules:
        return parse_rules(self.party.rules if self.party else self.rules)

    @property
    def watch_url(self) -> str:
        return f"/watch/character/{self.watch_token}/{self.version}"


class Portrait(models.Model):
    character = models.OneToOneField(Character, models.CASCADE, primary_key=True)
    jpeg = models.BinaryField()

    def __str__(self) -> str:
        return f"Portrait of {self.character}"


class Event(models.Model):
    """One change, as really applied. Rows that share a key were made by one touch."""

    class Kind(models.TextChoices):
        PLAY = "play"
        ROLL = "roll"
        BUILD = "build"  # kept out of the party's log
        NOTES = "notes"  # likewise
        GM = "gm"  # only GMs see it

    key = models.CharField(max_length=32, db_index=True)
    character = models.ForeignKey(
        Character, models.CASCADE, null=True, related_name="events", db_index=False
    )
    party = models.ForeignKey(
        Party, models.SET_NULL, null=True, related_name="events", db_index=False
    )
    actor = models.ForeignKey(Person, models.SET_NULL, null=True, related_name="+")
    by = models.CharField(max_length=120, blank=True, help_text="Empty when it was the owner.")
    who = models.CharField(max_length=120, blank=True)
    kind = models.CharField(max_length=5, choices=Kind, default=Kind.PLAY)
    text = models.TextField()
    changes = models.TextField(blank=True)
    goto = models.CharField(max_length=200, blank=True, help_text="Where a resent request leads.")
    xp = models.IntegerField(default=0)
    undone = models.BooleanField(default=False)
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        indexes = [
            models.Index(fields=["character", "-id"]),
            models.Index(fields=["party", "-id"]),
            models.Index(fields=["character", "-id"], condition=~models.Q(xp=0), name="xp_ledger"),
        ]

    def __str__(self) -> str:
        return self.text

from functools import lru_cache

from django.db import models
from django.urls import reverse

from accounts.models import Person, new_token
from parties.table import Table
from rules.house_rules import HouseRules


@lru_cache(maxsize=256)
def parse_rules(text: str) -> HouseRules:
    return HouseRules.model_validate_json(text)


class Party(models.Model):
    class Sight(models.TextChoices):
        NAMES = "names", "Names and sentences only"
        VITALS = "vitals", "Also Pools, damage track and the roll log"
        SHEETS = "sheets", "Whole sheets, apart from notes"

    id = models.CharField(primary_key=True, max_length=22, default=new_token, editable=False)
    name = models.CharField(max_length=120)
    gms = models.ManyToManyField(Person, related_name="parties_run")
    rules = models.TextField(default="{}")
    table = models.TextField(default="{}")
    players_see = models.CharField(max_length=10, choices=Sight, default=Sight.VITALS)
    invitation = models.CharField(
        max_length=22, unique=True, null=True, blank=True, default=new_token
    )
    gm_invitation = models.CharField(max_length=22, unique=True, null=True, blank=True)
    watch_token = models.CharField(max_length=22, unique=True, default=new_token)
    version = models.PositiveBigIntegerField(default=1)
    binned = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name_plural = "parties"

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("party", args=[self.id])

    @property
    def house_rules(self) -> HouseRules:
        return parse_rules(self.rules)

    @property
    def watch_url(self) -> str:
        return f"/watch/party/{self.watch_token}/{self.version}"

    def read_table(self) -> Table:
        return Table.model_validate_json(self.table)


class GmNote(models.Model):
    party = models.ForeignKey(Party, models.CASCADE, related_name="notes")
    about = models.CharField(max_length=22, blank=True, help_text="A character's id, or nothing.")
    notes = models.TextField(default="{}")

    class Meta:
        constraints = [models.UniqueConstraint("party", "about", name="one_note_a_subject")]

    def __str__(self) -> str:
        return f"Notes of {self.party}"

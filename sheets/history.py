"""Reading events."""

from collections.abc import Iterable
from datetime import date, datetime
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.db.models.expressions import ExpressionWrapper
from django.db.models.fields import BooleanField

from sheets.models import Event

HAS_CHANGES = ExpressionWrapper(~Q(changes=""), BooleanField())


class Line(NamedTuple):
    id: int
    key: str
    who: str
    by: str
    kind: str
    text: str
    xp: int
    undone: bool
    at: datetime
    reversible: bool

    @property
    def day(self) -> date:
        return self.at.date()


def _lines(events: QuerySet[Event], count: int, before: int | None) -> list[Line]:
    events = events.filter(id__lt=before) if before else events
    rows = events.order_by("-id").values_list(*Line._fields[:-1], HAS_CHANGES)
    return list(map(Line._make, rows[:count]))


def of_character(
    id: str, count: int, before: int | None = None, xp_only: bool = False
) -> list[Line]:
    events = Event.objects.filter(character_id=id)
    return _lines(events.exclude(xp=0) if xp_only else events, count, before)


def of_party(id: str, kinds: Iterable[str], count: int, before: int | None = None) -> list[Line]:
    return _lines(Event.objects.filter(party_id=id, kind__in=kinds), count, before)

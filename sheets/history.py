"""Reading events."""

from collections.abc import Iterable
from datetime import date, datetime
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.db.models.expressions import ExpressionWrapper, RawSQL
from django.db.models.fields import BooleanField

from sheets.models import Event
from storage.prepared import prepared

Rows = QuerySet[Event, tuple[Any, ...]]
# Written out, since a plan that is kept cannot match a parameter to the ledger's index.
CHANGED_XP = RawSQL("NOT (xp = 0)", [], BooleanField())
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


def of_character(
    id: str, count: int, before: int | None = None, xp_only: bool = False
) -> list[Line]:
    return list(map(Line._make, _of_character(id, before or None, count=count, xp_only=xp_only)))


def of_party(id: str, kinds: Iterable[str], count: int, before: int | None = None) -> list[Line]:
    return list(map(Line._make, _of_party(id, before or None, count=count, kinds=tuple(kinds))))


@prepared
def _of_character(id: str, before: int | None, *, count: int, xp_only: bool) -> Rows:
    events = Event.objects.filter(CHANGED_XP) if xp_only else Event.objects.all()
    return _latest(events, "character_id", id, count, before)


@prepared
def _of_party(id: str, before: int | None, *, count: int, kinds: tuple[str, ...]) -> Rows:
    return _latest(Event.objects.filter(kind__in=kinds), "party_id", id, count, before)


def _latest(events: QuerySet[Event], of: str, id: str, count: int, before: int | None) -> Rows:
    # A range of one. Given “equals”, PostgreSQL may look through everyone's events, newest first.
    events = events.filter(**{f"{of}__gte": id, f"{of}__lte": id})
    events = events if before is None else events.filter(id__lt=before)
    return events.order_by(of, "-id").values_list(*Line._fields[:-1], HAS_CHANGES)[:count]

"""What a person has, found by walking the relations, so that a new kind of thing is not missed."""

from collections.abc import Iterator
from typing import Any

from django.db.models import ManyToOneRel, Q, QuerySet

from accounts.models import Device, Key, Person

WAYS_IN = (Device, Key)


def _rows(person: Person) -> Iterator[tuple[str, QuerySet[Any]]]:
    for relation in Person._meta.get_fields(include_hidden=True):
        if isinstance(relation, ManyToOneRel) and relation.related_model not in WAYS_IN:
            name = relation.field.name
            yield name, relation.field.model._base_manager.filter(**{name: person})


def has_any(person: Person) -> bool:
    return any(rows.exists() for _, rows in _rows(person))


def lock(guest: Person, heir: Person) -> None:
    """In the order that a write takes its locks, so that one in hand can finish first."""
    characters = guest.characters.model.objects.filter(Q(owner=guest) | Q(lent_to=guest))
    parties = guest.parties_run.model.objects.filter(
        pk__in=guest.parties_run.values("pk").union(characters.values("party"))
    )
    people = Person.objects.filter(pk__in=(guest.pk, heir.pk))
    for rows in (parties, characters, guest.packs.all(), people):
        list(rows.select_for_update().order_by("pk").values_list("pk"))


def hand_over(guest: Person, heir: Person) -> None:
    """Ends the guest, in the caller's transaction.

    Its browsers and links end with it: whoever held one has no claim on the heir's things.
    """
    lock(guest, heir)
    for name, rows in _rows(guest):
        if rows.model._meta.auto_created:
            # A many-to-many table, where both may hold the same place, as GMs of one party do.
            other = next(
                f.name for f in rows.model._meta.fields if f.is_relation and f.name != name
            )
            held = rows.model._base_manager.filter(**{name: heir}).values(other)
            rows = rows.exclude(**{f"{other}__in": held})
        rows.update(**{name: heir})
    guest.delete()

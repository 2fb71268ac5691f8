"""Packs into the database, and from there into the Catalog."""

from collections.abc import Iterable, Iterator
from functools import cache

from django.db import transaction

from rules.content.catalog import Catalog
from rules.content.entries import KINDS, Entry, Pack
from srd_data.models import StoredEntry, StoredPack
from srd_data.reader import fingerprint, read_packs


def load_packs() -> bool:
    """Returns whether anything had changed."""
    current = fingerprint()
    if set(StoredPack.objects.values_list("fingerprint", flat=True)) == {current}:
        return False
    packs, entries = read_packs()
    with transaction.atomic():
        StoredPack.objects.all().delete()
        StoredPack.objects.bulk_create(
            StoredPack(pack.id, pack.model_dump_json(), current) for pack in packs
        )
        StoredEntry.objects.bulk_create(
            StoredEntry(
                pack_id=entry.pack,
                kind=entry.kind,
                entry_id=entry.id,
                data=entry.model_dump_json(exclude_defaults=True),
            )
            for entry in entries
        )
    built_in.cache_clear()
    return True


def _slimmed(entries: Iterable[Entry]) -> Iterator[Entry]:
    """Frozen models that were given the same fields share one record of that, which saves 4 MB."""
    shared: dict[frozenset[str], set[str]] = {}
    for entry in entries:
        for model in (entry, *entry.all_effects()):
            given = model.model_fields_set
            object.__setattr__(
                model, "__pydantic_fields_set__", shared.setdefault(frozenset(given), given)
            )
        yield entry


@cache
def built_in() -> Catalog:
    packs = list(StoredPack.objects.all())
    rows = StoredEntry.objects.values_list("kind", "data")
    return Catalog(
        (Pack.model_validate_json(pack.data) for pack in packs),
        _slimmed(KINDS[kind].model_validate_json(data) for kind, data in rows.iterator()),
        packs[0].fingerprint,
    )

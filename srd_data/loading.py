"""Packs into the database, and from there into the Catalog."""

from functools import cache

from django.db import transaction

from rules.content.catalog import Catalog
from rules.content.entries import KINDS, Pack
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


@cache
def built_in() -> Catalog:
    packs = list(StoredPack.objects.all())
    rows = StoredEntry.objects.values_list("kind", "data")
    return Catalog(
        (Pack.model_validate_json(pack.data) for pack in packs),
        (KINDS[kind].model_validate_json(data) for kind, data in rows),
        packs[0].fingerprint,
    )

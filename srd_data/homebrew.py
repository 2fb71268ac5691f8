"""Homebrew packs from the database, laid over the built-in Catalog."""

import json
from functools import lru_cache
from threading import Lock

from django.db.models import Case, F, QuerySet, TextField, Value, When

from rules.content.catalog import Catalog, Overlay
from rules.homebrew.contents import Contents
from srd_data.loading import built_in
from srd_data.models import HomebrewPack

MOST_CACHED = 64


class Revision:
    """One state of one pack, parsed. It never changes, so it can key a cache."""

    def __init__(self, id: str, token: str, document: str) -> None:
        self.token, self.contents = token, Contents.stored(id, json.loads(document))


_revisions: dict[str, Revision] = {}  # by pack, the least recently used first
_lock = Lock()


def revisions(packs: QuerySet[HomebrewPack]) -> list[Revision]:
    """One query, in which the database sends only the documents that are not cached."""
    with _lock:
        known = {revision.token: revision for revision in _revisions.values()}
    unless_known = Case(
        When(revision__in=list(known), then=Value("")),
        default=F("document"),
        output_field=TextField(),
    )
    rows = packs.order_by("created", "id").values_list("id", "revision", unless_known)
    found = {id: known.get(token) or Revision(id, token, text) for id, token, text in rows}
    with _lock:
        for id, revision in found.items():
            _revisions.pop(id, None)
            _revisions[id] = revision
        for id in list(_revisions)[:-MOST_CACHED]:
            del _revisions[id]
    return list(found.values())


def catalog_with(packs: QuerySet[HomebrewPack], as_player: frozenset[str] = frozenset()) -> Catalog:
    """The packs named in `as_player` come without their creatures, which are the GM's secret."""
    found = tuple(revisions(packs))
    return _laid_over(built_in(), found, as_player) if found else built_in()


@lru_cache(maxsize=MOST_CACHED)
def _laid_over(base: Catalog, found: tuple[Revision, ...], as_player: frozenset[str]) -> Catalog:
    entries = (entry for revision in found for entry in revision.contents.entries.values())
    shown = (e for e in entries if e.kind != "creature" or e.pack not in as_player)
    return Overlay(base, (revision.contents.pack for revision in found), shown)

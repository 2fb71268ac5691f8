"""Abilities by the names that an author types."""

from collections import Counter
from functools import lru_cache

from rapidfuzz import fuzz, process, utils

from rules.content.catalog import Catalog
from rules.errors import Refusal
from rules.words import listing


@lru_cache(maxsize=8)
def ids_by_name(catalog: Catalog, kind: str) -> dict[str, str]:
    """Where two share a name, each has its pack's name too."""
    entries = catalog.kinds.get(kind, {}).values()
    uses = Counter(entry.name.lower() for entry in entries)
    return {
        e.name + f" ({catalog.packs[e.pack].name})" * (uses[e.name.lower()] > 1): e.id
        for e in entries
    }


def find(catalog: Catalog, kind: str, name: str) -> str:
    ids, wanted = ids_by_name(catalog, kind), utils.default_process(name)
    if same := [id for known, id in ids.items() if utils.default_process(known) == wanted]:
        return same[0]
    close = process.extract(
        name[:200], list(ids), scorer=fuzz.WRatio, processor=utils.default_process, score_cutoff=87
    )
    guesses = listing((known for known, _, _ in close[:3]), "or")
    advice = f"Did you mean {guesses}?" if close else "To make it yourself, press “Write new”."
    raise Refusal(f"No {kind} is called “{name[:120]}”. {advice}")

"""Searching and filtering the options of a long slot."""

from pydantic import BaseModel

from rules.build.slots import Option, Slot
from rules.content.catalog import Catalog
from rules.content.entries import KINDS, Style
from rules.content.search import search
from rules.house_rules import CORE

STYLES: dict[Style, str] = {
    "fight": "Fighting",
    "magic": "Magic",
    "mind": "Mind",
    "stealth": "Stealth",
    "social": "Social",
    "tech": "Tech",
    "explore": "Exploring",
    "support": "Support",
    "pets": "Companions",
}


class Filters(BaseModel):
    q: str = ""
    genre: str = ""
    style: str = ""
    slot: str = ""
    about: str = ""
    panel: str = ""


def matching(
    slot: Slot, filters: Filters, catalog: Catalog, any_genre: bool = False
) -> list[Option]:
    """With `any_genre`, a search or a genre filter also reaches packs that are not yet on."""
    options = slot.options()
    if any_genre and (filters.q or filters.genre):
        every = (slot.option(entry.id) for entry in catalog.all(KINDS[slot.topic]))
        options = [option for option in every if option]
    if not any(option.entry for option in options):
        return [option for option in options if filters.q.strip().lower() in option.name.lower()]
    by_key = {option.entry.key: option for option in options if option.entry}
    # Browsing a genre shows what it adds; searching in it finds the core options too.
    genre = frozenset([filters.genre, CORE] if filters.q else [filters.genre])
    entries = [
        entry
        for option in by_key.values()
        if (entry := option.entry)
        and (filters.genre in ("", "all") or entry.offered_by(genre))
        and (not filters.style or filters.style in getattr(entry, "styles", ()))
    ]
    found = [by_key[entry.key] for entry in search(catalog, filters.q, entries)]
    # A warning marks what is from a genre that is not on, which comes last.
    return found if filters.genre else sorted(found, key=lambda option: bool(option.warning))

"""A character's own copies of the homebrew that it uses, by each entry's key."""

import json
from functools import lru_cache
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from rules.content.catalog import Catalog, Overlay
from rules.content.entries import Entry, Pack
from rules.homebrew.checks import checked, fields_of
from rules.homebrew.limits import Fault

MOST_COPIES = 1000


class Copy(BaseModel):
    model_config = ConfigDict(extra="forbid")

    source: str = Field(min_length=1, max_length=120)  # the name of its pack
    fields: dict[str, Any]

    @classmethod
    def of(cls, entry: Entry, catalog: Catalog) -> "Copy":
        return cls(source=catalog.packs[entry.pack].name, fields=fields_of(entry))

    def entry(self, key: str) -> Entry:
        return _entry(key, json.dumps(self.fields))


@lru_cache(maxsize=1024)
def _entry(key: str, fields: str) -> Entry:
    kind, _, id = key.partition(":")
    return checked(kind, id, json.loads(fields))


def _sound(copies: dict[str, Copy]) -> dict[str, Copy]:
    # A character file can say anything, so its copies meet the same checks as a pack.
    for key, copy in copies.items():
        try:
            copy.entry(key)
        except Fault as fault:
            raise ValueError(f"{key[:120]}, {fault}") from fault
    return copies


Copies = Annotated[dict[str, Copy], Field(max_length=MOST_COPIES), AfterValidator(_sound)]


def with_copies(catalog: Catalog, copies: Copies) -> Catalog:
    """The copies win over what their packs say now, so no edit changes a character unasked."""
    entries = {key: copy.entry(key) for key, copy in copies.items()}
    differing = [entry for entry in entries.values() if catalog.find(entry.kind, entry.id) != entry]
    if not differing:
        return catalog
    gone = {
        entry.pack: Pack(id=entry.pack, name=copies[entry.key].source)
        for entry in differing
        if entry.pack not in catalog.packs
    }
    return Overlay(catalog, gone.values(), differing)

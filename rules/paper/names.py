"""Names as people write them, matched to the catalog. A near miss is never taken for a match."""

import re

from rules.content.catalog import Catalog
from rules.content.entries import Descriptor, Entry, Equipment


def blank(catalog: Catalog, model: type[Entry], name: str) -> Entry | None:
    """“Paladin (Warrior)” is a Warrior."""
    spellings = (name, *re.split(r"[()]", name))
    return next(filter(None, (catalog.named(model, one) for one in spellings)), None)


def descriptors(catalog: Catalog, name: str) -> list[Entry]:
    """One descriptor, or two side by side."""
    if one := blank(catalog, Descriptor, name):
        return [one]
    words = [word for word in re.split(r"[\s,/&]+", name) if word != "and"]
    for split in range(1, len(words)):
        first = catalog.named(Descriptor, " ".join(words[:split]))
        second = catalog.named(Descriptor, " ".join(words[split:]))
        if first and second and first is not second:
            return [first, second]
    return []


def equipment(catalog: Catalog, name: str) -> Equipment | None:
    """“Handgun, medium” is a medium handgun."""
    noun, _, adjective = name.partition(", ")
    return catalog.named(Equipment, name) or catalog.named(Equipment, f"{adjective} {noun}")

"""The publisher's text in place of our summaries: on a copy of the sheet, for showing only."""

from collections.abc import Mapping
from dataclasses import replace

from msgspec import structs

from rules.content.catalog import Catalog
from rules.play.state import Item
from rules.sheet.model import Ability, Sheet
from rules.words import slug
from sheets.models import Character
from srd_data.official.store import texts_for

Wording = Mapping[str, str]


def wording_for(character: Character, sheet: Sheet) -> Wording:
    """One query if the character has chosen it, and otherwise none."""
    if not character.official_wording:
        return {}
    abilities = (ability.entry.key for ability in sheet.abilities if ability.entry)
    return texts_for((*abilities, *(item.entry for item in sheet.items)))


def reworded(sheet: Sheet, catalog: Catalog, wording: Wording) -> Sheet:
    if not wording:
        return sheet
    return replace(
        sheet,
        abilities=[_ability(ability, wording) for ability in sheet.abilities],
        items=[_item(item, catalog, wording) for item in sheet.items],
    )


def _ability(ability: Ability, wording: Wording) -> Ability:
    official = ability.entry and wording.get(ability.entry.key)
    return structs.replace(ability, text=official) if official else ability


def _item(item: Item, catalog: Catalog, wording: Wording) -> Item:
    """What a player has written, or has yet to identify, stays as it is."""
    kind, _, id = item.entry.partition(":")
    entry = catalog.find(kind, id) if item.entry in wording else None
    if entry is None or item.unidentified or item.text != Item.of(entry, item.id).text:
        return item
    # The sheet shows this one's own level and depletion.
    depletion = slug(f"Depletion: {item.depletion}")
    lines = wording[item.entry].split("\n")
    kept = (line for line in lines if not line.startswith("Level:") and slug(line) != depletion)
    return item.model_copy(update={"text": "\n".join(kept)})

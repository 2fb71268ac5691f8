"""Name, background, link, connection and first arc."""

from __future__ import annotations

from collections.abc import Sequence

from rules.build.slots import Option, Slot
from rules.build.walk import Walk
from rules.content.entries import Arc, Descriptor, Focus, Type
from rules.house_rules import CORE

LONGEST_NAME = 120
STORY_LABELS = {
    "background": "Background",
    "link": "Link to the first adventure",
    "connection": "Connection to another character",
}


def tell_story(walk: Walk) -> None:
    type_, descriptor, focus = map(walk.chosen_entry, ("type", "descriptor", "focus"))
    core = walk.catalog.packs[CORE]
    genres = (walk.catalog.packs.get(id) for id in walk.rules.packs)
    name = _line("name", "Name", next((p.names for p in genres if p and p.names), core.names))
    name.form = "text"
    name.option = lambda value: Option(value, value) if len(value) <= LONGEST_NAME else None
    walk.ask(name)
    suggestions = {
        "background": type_.backgrounds if isinstance(type_, Type) else (),
        "link": descriptor.links if isinstance(descriptor, Descriptor) else (),
        "connection": (focus.connections if isinstance(focus, Focus) else ()) or core.connections,
    }
    for id, label in STORY_LABELS.items():
        walk.ask(_line(id, label, suggestions[id]))

    def arc(value: str) -> Option | None:
        entry = walk.catalog.get(Arc, value)
        return walk.entry_option(entry) if entry else None

    def arcs() -> list[str]:
        return [entry.id for entry in walk.catalog.offered(Arc, walk.packs)]

    hint = "A personal goal. Each step toward it earns XP, and this first one is free."
    slot = Slot("arc", "Character arc", "story", arcs, arc, hint=hint, need="wanted", form="gear")
    walk.ask(slot)


def _line(id: str, label: str, suggestions: Sequence[str]) -> Slot:
    slot = Slot(id, label, "story", lambda: suggestions, lambda value: Option(value, value))
    slot.need, slot.form, slot.typed = "wanted", "lines", True
    return slot

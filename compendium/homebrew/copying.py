"""A homebrew copy of an entry, to be changed."""

from compendium.homebrew.desk import Desk
from rules.content.catalog import Catalog
from rules.content.entries import Entry
from rules.homebrew.checks import fields_of
from rules.homebrew.contents import rewritten
from rules.homebrew.ids import local
from rules.homebrew.keeping import with_all_they_need


def copy_into(desk: Desk, original: Entry, catalog: Catalog) -> Entry:
    """A pack stands alone, so another pack's abilities come along. Asking twice makes one copy."""
    name = f"{original.name[:113]} (copy)"
    if earlier := desk.named(original.kind, name):
        return earlier
    needed = with_all_they_need([original], catalog).values()
    entries = [original, *(e for e in needed if e is not original and e.pack != desk.pack.id)]
    ids = {}
    for entry in entries:  # each is put at once, so that the next cannot take its id
        ids[entry.key] = desk.new_id(entry.kind, entry.name)
        desk.put(entry.kind, ids[entry.key], _without_genres(entry))
    moved = {e.id: ids[e.key] for e in entries if e.kind == "ability" and e.id != local(e.id)}
    for entry in entries:
        fields = rewritten(_without_genres(entry), lambda text: moved.get(text, text))
        desk.put(entry.kind, ids[entry.key], fields | ({"name": name} if entry is original else {}))
    return desk.entry(f"{original.kind}:{ids[original.key]}")


def _without_genres(entry: Entry) -> dict[str, object]:
    return {name: value for name, value in fields_of(entry).items() if name != "also"}

"""A whole homebrew pack, and the document that holds it: `pack`, then `kind.id` tables."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from rules.content.catalog import Catalog
from rules.content.entries import KINDS, Entry, Pack
from rules.errors import Refusal
from rules.homebrew.checks import ALLOWED, Fields, checked, fields_of, valid
from rules.homebrew.ids import local
from rules.homebrew.limits import Fault, Path, field_of, values

MOST_ENTRIES = 500
# The fields that name abilities.
REFERRING = ("tiers", "abilities", "requires", "replaces", "offer", "has", "shared", "substitutes")


@dataclass
class Contents:
    pack: Pack
    entries: dict[str, Entry] = field(default_factory=dict)

    def document(self) -> dict[str, Any]:
        document: dict[str, Any] = {"pack": fields_of(self.pack)}
        for entry in self.entries.values():
            document.setdefault(entry.kind, {})[entry.id] = fields_of(entry)
        return document

    @classmethod
    def stored(cls, id: str, document: Mapping[str, Any]) -> "Contents":
        """From a document that has already been checked."""
        entries = (
            KINDS[kind].model_validate({**fields, "id": entry_id, "pack": id})
            for kind, tables in document.items()
            if kind != "pack"
            for entry_id, fields in tables.items()
        )
        return cls(Pack(id=id, **document["pack"]), {entry.key: entry for entry in entries})

    def portable(self) -> dict[str, Any]:
        """The document without the namespace, which belongs to this site."""
        prefix = f"{self.pack.id}-"
        bare = {
            kind: tables if kind == "pack" else {local(id): f for id, f in tables.items()}
            for kind, tables in self.document().items()
        }
        return dict(rewritten(bare, lambda text: text.removeprefix(prefix)))

    def check_references(self, fields: Fields, built_in: Catalog) -> None:
        """A pack stands alone: it may name its own entries and the built-in ones."""
        for path, kind, id in references(fields):
            if f"{kind}:{id}" not in self.entries and not built_in.find(kind, id):
                problem = f"names “{local(id)}”, and no such {kind} is built in or in this pack"
                raise Fault(path, problem)


def rewritten(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {key: rewritten(inner, change) for key, inner in value.items()}
    if isinstance(value, list):
        return [rewritten(inner, change) for inner in value]
    return change(value) if isinstance(value, str) else value


def references(fields: Fields) -> Iterator[tuple[Path, str, str]]:
    """Where the fields name another entry, with its kind and id."""
    grants: dict[Path, str] = {}
    for path, value in values(fields):
        if isinstance(value, dict) and "grant" in value:
            grants[path] = value["grant"]
        if isinstance(value, str) and "$" not in value and "preset" not in path:
            name = field_of(path)
            grant = path[:-1] if name == "id" else path[:-2] if name == "among" else None
            if grant is not None and grant in grants:
                yield path, grants[grant], value
            elif name in REFERRING:
                yield path, "ability", value


def read(id: str, document: Mapping[str, Any], built_in: Catalog) -> Contents:
    """From the document of a pack file, under the namespace `id`."""
    if not isinstance(document.get("pack"), dict):
        raise Refusal("This is not a homebrew pack: it needs a [pack] table with a name.")
    tables = dict(_tables(document))
    if len(tables) > MOST_ENTRIES:
        raise Refusal(f"A pack holds at most {MOST_ENTRIES} entries, and this has {len(tables):,}.")
    where = "[pack]"
    try:
        header = fields_of(valid(Pack, document["pack"], id=id))
        contents = Contents(Pack(id=id, **_namespaced(header, id, tables)))
        for (kind, name), written in tables.items():
            where = f"[{kind}.{name[:100]}]"
            fields = _namespaced(fields_of(checked(kind, f"{id}-{name}", written)), id, tables)
            entry = checked(kind, f"{id}-{name}", fields)
            contents.entries[entry.key] = entry
        for data in (contents.pack, *contents.entries.values()):
            where = f"[{data.kind}.{local(data.id)}]" if isinstance(data, Entry) else "[pack]"
            contents.check_references(fields_of(data), built_in)
    except Fault as fault:
        raise Refusal(f"In {where}, {'' if fault.path else 'the entry '}{fault}.") from fault
    return contents


def _tables(document: Mapping[str, Any]) -> Iterator[tuple[tuple[str, str], Fields]]:
    for kind, tables in document.items():
        if kind == "pack":
            continue
        if kind not in ALLOWED:
            kinds = ", ".join(ALLOWED)
            raise Refusal(f"“{kind[:40]}” is not a kind of entry that a pack holds: {kinds}.")
        if not isinstance(tables, dict) or not all(isinstance(t, dict) for t in tables.values()):
            raise Refusal(f"Each {kind} needs a heading with an id of its own: [{kind}.its-id].")
        yield from (((kind, name), fields) for name, fields in tables.items())


def _namespaced(fields: Fields, pack: str, own: Mapping[tuple[str, str], object]) -> Fields:
    for path, kind, id in list(references(fields)):
        if (kind, id) in own:
            holder: Any = fields
            for step in path[:-1]:
                holder = holder[step]
            holder[path[-1]] = f"{pack}-{id}"
    return fields

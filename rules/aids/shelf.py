"""Finding aids, and pinning them. A plain random table counts as one."""

from collections.abc import Iterable

from rules.content.catalog import Catalog
from rules.content.entries import Aid, Entry, Table
from rules.errors import Refusal
from rules.play.state import MOST_PINS


def every_aid(catalog: Catalog) -> list[Entry]:
    return [*catalog.all(Aid), *catalog.all(Table)]


def find(catalog: Catalog, key: str) -> Entry | None:
    kind, _, id = key.partition(":")
    return catalog.find(kind, id) if kind in (Aid.kind, Table.kind) else None


def require(catalog: Catalog, key: str) -> Entry:
    if entry := find(catalog, key):
        return entry
    raise Refusal("That aid is no longer here.")


def pinned(catalog: Catalog, pins: Iterable[str]) -> list[Entry]:
    """A pin outlives its aid, and shows again if the aid comes back."""
    return [entry for key in pins if (entry := find(catalog, key))]


def pin(catalog: Catalog, pins: list[str], key: str, on: bool) -> str:
    entry = require(catalog, key)
    if not on:
        pins[:] = [other for other in pins if other != key]
        return f"Unpinned {entry.name}"
    if key not in pins:
        if len(pins) >= MOST_PINS:
            pins[:] = [other.key for other in pinned(catalog, pins)]
        if len(pins) >= MOST_PINS:
            raise Refusal(f"At most {MOST_PINS} aids can be pinned. Unpin one first.")
        pins.append(key)
    return f"Pinned {entry.name}"


def as_aid(entry: Entry, catalog: Catalog) -> Aid:
    if isinstance(entry, Aid):
        return entry
    assert isinstance(entry, Table)
    die, rows, low = f"d{entry.rows[-1][0]}", [], 1
    for high, result in entry.rows:
        given = catalog.find(entry.gives, result)
        rows.append(((low, high), given.name if given else result))
        low = high + 1
    fields = {
        "inputs": [{"name": "roll", "label": "Die", "dice": f"1{die}"}],
        "results": [{"label": "Result", "value": "cell('rows', roll, 'Result')"}],
        "tables": {"rows": {"columns": (die, "Result"), "rows": rows}},
    }
    try:
        return Aid.model_validate(entry.model_dump(include={"id", "pack", "name", "text"}) | fields)
    except ValueError as error:
        raise Refusal(
            f"{entry.name} cannot be rolled: a table takes 500 rows on up to a d1000."
        ) from error


def given_by(entry: Entry, catalog: Catalog) -> list[Entry | None]:
    """For each row of a random table, the cypher, artifact or equipment that it names."""
    if isinstance(entry, Table):
        return [catalog.find(entry.gives, result) for _, result in entry.rows]
    return []

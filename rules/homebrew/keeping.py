"""Which homebrew a character uses, and bringing its copies up to date."""

import json
from collections.abc import Iterable, Iterator

from pydantic_core import to_json

from rules.build.gear import MODELS
from rules.build.record import Build
from rules.content.catalog import Catalog
from rules.content.effects import Gear
from rules.content.entries import Entry, Equipment
from rules.errors import Refusal
from rules.homebrew.checks import ALLOWED, fields_of
from rules.homebrew.copies import MOST_COPIES, Copy, with_copies
from rules.homebrew.ids import ENTRY_ID, is_homebrew
from rules.play.state import PlayState

# A creature is its GM's secret, even when it shares an id with something that a player has.
USABLE = tuple(kind for kind in ALLOWED if kind != "creature")


def _mentioned(text: str, catalog: Catalog) -> Iterator[Entry]:
    # Namespaced ids stand out wherever they are, so no field that refers to one can be missed.
    for id in dict.fromkeys(ENTRY_ID.findall(text)):
        yield from filter(None, (catalog.find(kind, id) for kind in USABLE))


def needed_by(entry: Entry, catalog: Catalog) -> Iterator[Entry]:
    """The homebrew that this entry gives, offers or tests for."""
    yield from _mentioned(json.dumps(fields_of(entry)), catalog)
    for effect in entry.all_effects():
        if isinstance(effect, Gear) and effect.name:
            given = catalog.named(MODELS.get(effect.gear, Equipment), effect.name)
            if given and is_homebrew(given.id):
                yield given


def with_all_they_need(entries: Iterable[Entry], catalog: Catalog) -> dict[str, Entry]:
    found: dict[str, Entry] = {}
    waiting = list(entries)
    while waiting:
        entry = waiting.pop()
        if entry.key not in found:
            found[entry.key] = entry
            waiting += needed_by(entry, catalog)
    return found


def keep_copies(build: Build, play: PlayState, catalog: Catalog) -> None:
    """Copies what is newly used, with its later tiers too, and drops what no longer is."""
    if catalog is catalog.built_in and not build.homebrew:
        return
    catalog = with_copies(catalog, build.homebrew)
    # An item has its own figures already. Only what its effects give needs a copy.
    effects = [item.effects for item in play.items.values()]
    in_play = play.model_dump(exclude={"items", "notes", "roll"})
    chosen = to_json([list(build.answers.values()), build.additions, effects, in_play]).decode()
    used = with_all_they_need(_mentioned(chosen, catalog), catalog)
    if len(used) > MOST_COPIES:
        raise Refusal(f"A character can use at most {MOST_COPIES:,} homebrew entries.")
    build.homebrew = {
        key: build.homebrew.get(key) or Copy.of(used[key], catalog) for key in sorted(used)
    }


def newer(build: Build, current: Catalog) -> list[Entry]:
    """The entries that have been edited since the character copied them."""
    found = ((current.find(*key.split(":")), copy) for key, copy in build.homebrew.items())
    return [entry for entry, copy in found if entry and entry != copy.entry(entry.key)]

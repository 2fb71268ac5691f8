"""From a stored character to its Sheet."""

import json
from functools import lru_cache

from parties.models import Party
from rules.build.record import Build
from rules.build.replay import replay
from rules.build.walk import Replayed
from rules.content.catalog import Catalog
from rules.content.entries import Entry
from rules.homebrew.copies import with_copies
from rules.homebrew.ids import is_homebrew
from rules.homebrew.keeping import newer
from rules.house_rules import HouseRules
from rules.play.state import PlayState
from rules.sheet.derive import sheet_after
from rules.sheet.model import Sheet
from sheets.models import Character
from srd_data.access import live_packs
from srd_data.homebrew import catalog_with
from srd_data.loading import built_in

# Each cache is keyed by everything that its function reads, so an entry can never be stale.
REMEMBERED = 24


def catalog_for(rules: HouseRules, character: Character | None = None) -> Catalog:
    """The content in force for a character. With no character, it holds no homebrew."""
    if character is None:
        return built_in()
    current = current_catalog(rules, character)
    return _with_copies(current, character.build) if _has_copies(character) else current


def party_catalog(party: Party) -> Catalog:
    return current_catalog(party.house_rules, party)


def current_catalog(rules: HouseRules, holder: Character | Party) -> Catalog:
    """The homebrew that is turned on, as its authors have it now.

    Rules can name any pack, as an imported file's may. Only those are opened that were written by
    a GM of the party or, outside a party, by the character's owner.
    """
    ids = tuple(filter(is_homebrew, rules.packs))
    if not ids:
        return built_in()
    if isinstance(holder, Character) and holder.party:
        holder = holder.party
    # Remembered on the row, so that a page asks once, however many members it shows.
    asked: dict[tuple[str, ...], Catalog] = vars(holder).setdefault("_catalogs", {})
    if ids not in asked:
        packs = live_packs().filter(id__in=ids)
        if isinstance(holder, Party):
            asked[ids] = catalog_with(packs.filter(owner__parties_run=holder.id))
        else:
            asked[ids] = catalog_with(packs.filter(owner=holder.owner_id))
    return asked[ids]


def _has_copies(character: Character) -> bool:
    return '"homebrew":' in character.build  # spares every other character a parse


@lru_cache(maxsize=96)
def _with_copies(current: Catalog, build: str) -> Catalog:
    return with_copies(current, Build.model_validate_json(build).homebrew)


def edited_homebrew(character: Character, sheet: Sheet) -> list[Entry]:
    return newer(sheet.build, current_catalog(sheet.rules, character))


def sheet_of(character: Character) -> Sheet:
    """For reading only: the result is shared. To change a character, use `writes`."""
    rules = character.house_rules
    return _derived(catalog_for(rules, character), character.build, character.play, rules)


@lru_cache(maxsize=REMEMBERED)
def _derived(catalog: Catalog, build: str, play: str, rules: HouseRules) -> Sheet:
    return derive_stored(catalog, build, PlayState.model_validate_json(play), rules)


def derive_stored(catalog: Catalog, build: str, play: PlayState, rules: HouseRules) -> Sheet:
    """Play seldom changes a Build, so its replay is remembered. The sheet's `build` is shared."""
    return sheet_after(_replayed(catalog, build, json.dumps(play.daily), rules), play)


@lru_cache(maxsize=REMEMBERED)
def _replayed(catalog: Catalog, build: str, daily: str, rules: HouseRules) -> Replayed:
    return Replayed(replay(catalog, Build.model_validate_json(build), rules, json.loads(daily)))

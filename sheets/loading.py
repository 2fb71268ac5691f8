"""From a stored character to its Sheet."""

from functools import lru_cache

from rules.build.record import Build
from rules.content.catalog import Catalog
from rules.house_rules import HouseRules
from rules.play.state import PlayState
from rules.sheet.derive import derive
from rules.sheet.model import Sheet
from sheets.models import Character
from srd_data.loading import built_in


def catalog_for(rules: HouseRules, character: Character | None = None) -> Catalog:
    """The content in force under these rules."""
    return built_in()


def sheet_of(character: Character) -> Sheet:
    """For reading only: the result is shared. To change a character, use `writes`."""
    rules = character.house_rules
    return _derived(catalog_for(rules, character), character.build, character.play, rules)


@lru_cache(maxsize=96)
def _derived(catalog: Catalog, build: str, play: str, rules: HouseRules) -> Sheet:
    # Keyed by everything that derive reads, so an entry can never be stale.
    return derive(
        catalog, Build.model_validate_json(build), PlayState.model_validate_json(play), rules
    )

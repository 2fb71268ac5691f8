"""Which weapons suit a character, told from the selectors in its abilities' effects."""

from collections.abc import Iterable
from functools import lru_cache

from rules.content import effects as fx
from rules.content.catalog import Catalog
from rules.content.entries import Ability, Equipment
from rules.play.state import Item

Tags = frozenset[str]
Selectors = tuple[str, ...]  # a weapon must match one of them
BARE_HANDS = frozenset(("all", "physical", "melee", "unarmed"))


def tags_of(weapon: Equipment | Item) -> Tags:
    """Those of every attack that can be made with it."""
    tags = {"all", "physical", "weapon", weapon.weight or "", *weapon.tags}
    if "ranged" not in tags:
        tags.add("melee")
    if "thrown" in tags:
        tags.add("ranged")
    return frozenset(tags)


@lru_cache(maxsize=4096)
def matches(tags: Tags, selectors: Selectors) -> bool:
    return any(tags.issuperset(selector.split()) for selector in selectors)


def practice_from(effects: Iterable[fx.Effect]) -> Selectors:
    return tuple(word for e in effects if type(e) is fx.Practice for word in e.practice)


def called_for(catalog: Catalog, ability: Ability) -> Selectors:
    """The weapons that an ability is for: none if it works bare-handed or attacks by itself."""
    return _called_for(ability, _weapons(catalog))


@lru_cache(maxsize=4096)
def _called_for(ability: Ability, weapons: frozenset[Tags]) -> Selectors:
    effects = list(ability.all_effects())
    selectors = (*(e.attack for e in effects if type(e) is fx.Attack), *practice_from(effects))
    if matches(BARE_HANDS, selectors) or any(type(e) is fx.Strike for e in effects):
        return ()
    # Some selectors name another ability, or wait for an answer.
    return selectors if any(matches(tags, selectors) for tags in weapons) else ()


@lru_cache(maxsize=4)
def _weapons(catalog: Catalog) -> frozenset[Tags]:
    return frozenset(tags_of(e) for e in catalog.all(Equipment) if e.category == "weapon")

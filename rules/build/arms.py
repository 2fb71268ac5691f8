"""How a weapon attacks, and which suit a character by the selectors in its abilities' effects."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from rules.content import effects as fx
from rules.content.catalog import Catalog
from rules.content.entries import Ability, Equipment
from rules.play.state import Item

Reach = Literal["melee", "ranged"]
Tags = frozenset[str]
Selectors = tuple[str, ...]  # a weapon must match one of them
BARE_HANDS = frozenset(("all", "physical", "melee", "unarmed"))


def ways_to_use(weapon: Equipment | Item) -> dict[Reach, Tags]:
    """The tags of its attack in the hand, at range, or both."""
    tags = frozenset(("all", "physical", "weapon", *weapon.tags))
    at_range: dict[Reach, Tags] = {"ranged": tags | {"ranged"}}
    if "ranged" in tags or (weapon.range not in (None, "immediate") and "thrown" not in tags):
        return at_range
    return {"melee": tags - {"thrown"} | {"melee"}, **(at_range if "thrown" in tags else {})}


def tags_of(weapon: Equipment | Item) -> Tags:
    """Those of every attack that can be made with it."""
    return frozenset([weapon.weight or ""]).union(*ways_to_use(weapon).values())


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

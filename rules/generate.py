"""Whole random characters."""

from collections.abc import Sequence
from random import Random

from rules.build.chooser import fill
from rules.build.record import Build, advances_for
from rules.content.catalog import Catalog
from rules.content.entries import Entry
from rules.house_rules import HouseRules

SEEDS = 2**31


def new_build(rules: HouseRules, rng: Random) -> Build:
    return Build(seed=rng.randrange(SEEDS), advances=advances_for(rules.start_tier))


def generate(
    catalog: Catalog,
    rules: HouseRules,
    rng: Random,
    *given: Entry,
    name: str = "",
    unlike: Sequence[Build] = (),
) -> Build:
    """A legal character with the given descriptor, type or focus, and sensible picks for the rest.

    Where it can, it differs in name and sentence from the builds in `unlike`.
    """
    build = new_build(rules, rng)
    build.answers.update({entry.kind: [entry.id] for entry in given})
    if name:
        build.answers["name"] = [name]
    fill(catalog, build, rules, rng, unlike=unlike)
    return build

from random import Random

import pytest

from rules.build import chooser
from rules.house_rules import HouseRules
from tests.helpers import build_of, catalog


@pytest.mark.parametrize("packs", [(), ("fantasy",), ("modern",)])
def test_gear_is_what_an_adventurer_would_take(packs):
    for seed in range(30):
        build = build_of("strong", "explorer", "leads")
        walk = chooser.fill(catalog(), build, HouseRules(packs=packs), Random(seed))
        names = [item.name.lower() for item, _ in walk.items if item.kind != "cypher"]

        def count(*words, names=names):
            return sum(any(word in name for word in words) for name in names)

        assert count("cloth", "outfit") == 1, names
        assert count("padlock", "handcuffs", "manacles") == 0, names
        assert count("torch", "flashlight", "lantern") <= 1, names
        assert count("bow") or not count("arrows", "bolts"), names
        assert not (count("smartphone", "goggles") and count("broadsword", "chainmail")), names

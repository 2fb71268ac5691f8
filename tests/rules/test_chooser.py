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


def filled(type_, focus, packs=(), picks=(), times=30):
    for seed in range(times):
        build = build_of("strong", type_, focus)
        build.answers["tier-1.type-abilities"] = list(picks)
        walk = chooser.fill(catalog(), build, HouseRules(packs=packs), Random(seed))
        yield build, [item for item, _ in walk.items]


def can_throw_a_light_weapon(items):
    return any(item.weight == "light" and "thrown" in item.tags for item in items)


@pytest.mark.parametrize("packs", [(), ("fantasy",), ("modern",)])
@pytest.mark.parametrize("type_", ["warrior", "adept", "explorer", "speaker"])
def test_whoever_is_licensed_to_carry_has_a_gun(type_, packs):
    for _, items in filled(type_, "is-licensed-to-carry", packs, times=10):
        assert any("gun" in item.tags for item in items), [item.name for item in items]


def test_quick_throw_is_picked_only_with_something_to_throw():
    for build, items in filled("warrior", "leads"):
        picked = "quick-throw" in build.answers["tier-1.type-abilities"]
        assert can_throw_a_light_weapon(items) or not picked


def test_weapons_are_picked_for_the_abilities_already_chosen():
    for _, items in filled("warrior", "is-licensed-to-carry", picks=["quick-throw"]):
        assert can_throw_a_light_weapon(items) and any("gun" in item.tags for item in items)


def test_nobody_is_handed_their_own_ruin_or_its_sequel():
    arcs = {
        build.answer("arc") for build, _ in filled("speaker", "leads", ("fairy-tale",), (), 150)
    }
    assert arcs.isdisjoint({"fall-from-grace", "take-the-wrong-path", "redemption"})
    assert len(arcs) > 20


def test_fantastic_cyphers_go_mostly_to_those_who_deal_in_wonders():
    def share(type_):
        held = [i for _, items in filled(type_, "leads") for i in items if i.kind == "cypher"]
        entries = [catalog().find(*item.entry.split(":")) for item in held]
        return sum("fantastic" in entry.groups for entry in entries) / len(entries)

    assert share("warrior") < 0.1 and share("adept") > 0.3

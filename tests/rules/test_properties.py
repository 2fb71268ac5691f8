import gc
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.build import answers, chooser
from rules.content.entries import Descriptor, Flavor, Focus, Role, Type
from rules.errors import Refusal
from rules.generate import generate, new_build
from rules.house_rules import HouseRules
from rules.play import costs, damage, recovery, rolls, tasks, using
from rules.play.state import PlayState
from rules.sheet.derive import derive
from tests.helpers import again, build_of, catalog, plain, random_build, sheet_with

seeds, tiers = st.integers(0, 10**6), st.integers(1, 6)
EVERYTHING_ON = {
    name: True for name, field in HouseRules.model_fields.items() if field.default is False
} | {"power_shifts": 5, "packs": tuple(catalog().packs)}


def random_sheet(seed, tier):
    build, rules = random_build(seed, tier, packs=tuple(catalog().packs))
    return derive(catalog(), build, PlayState(xp=3), rules)


@pytest.mark.parametrize("tier", range(1, 7))
def test_every_type_descriptor_focus_and_flavor_makes_a_legal_character(catalog, tier):
    rng = Random(tier)
    for entry in (e for model in (Type, Descriptor, Focus, Flavor) for e in catalog.all(model)):
        rules = HouseRules(packs=(entry.pack,), start_tier=tier)
        sheet = derive(catalog, generate(catalog, rules, rng, entry), PlayState(), rules)
        assert [problem.text for problem in sheet.problems] == [], entry.key
        assert (sheet.tier, sheet.build.answer(entry.kind)) == (tier, entry.id)


def test_every_role_can_be_finished(catalog):
    rules = HouseRules(packs=("fantasy",))
    for role in catalog.all(Role):
        picks = {
            "tier-1.type-abilities": list(role.abilities),
            "flavor": [role.flavor] * bool(role.flavor),
        }
        build = build_of(type=role.type, focus=role.foci[0], answers=picks)
        chooser.fill(catalog, build, rules, Random(0))
        assert derive(catalog, build, PlayState(), rules).problems == [], role.id


@given(seeds, tiers)
def test_every_optional_rule_at_once_can_be_finished(seed, tier):
    rules = HouseRules(**EVERYTHING_ON, start_tier=tier)
    sheet = derive(catalog(), generate(catalog(), rules, Random(seed)), PlayState(), rules)
    assert [problem.text for problem in sheet.problems] == []


@given(seeds, tiers)
def test_random_answers_never_crash_and_can_always_be_finished(seed, tier):
    rng, rules = Random(seed), HouseRules(**EVERYTHING_ON, start_tier=tier)
    build = generate(catalog(), rules, rng) if seed % 2 else new_build(rules, rng)
    sheet = derive(catalog(), build, PlayState(), rules)
    for _ in range(12):
        slot = rng.choice(list(sheet.slots.values()))
        offered = [*slot.values(), "nonsense", "$s", "a/b~2", "light bladed: x"]
        build.answers[slot.id] = rng.choices(offered, k=rng.randint(0, slot.count + 1))
        sheet = again(sheet)
        assert all(len(slot.chosen) <= slot.count for slot in sheet.slots.values())
    chooser.fill(catalog(), build, rules, rng)
    assert [problem.text for problem in again(sheet).problems] == []


@given(seeds, tiers)
def test_the_order_of_clicks_changes_nothing(seed, tier):
    sheet, rng = random_sheet(seed, tier), Random(seed)
    pairs = rng.sample(list(sheet.build.answers.items()), len(sheet.build.answers))
    shuffled = sheet.build.model_copy(
        update={"answers": {k: rng.sample(v, len(v)) for k, v in pairs}}
    )
    other = derive(catalog(), shuffled, sheet.play, sheet.rules)
    for part in ("pools", "skills", "attacks", "abilities", "items", "companions"):
        assert getattr(other, part) == getattr(sheet, part)


def test_points_are_checked_on_the_server():
    sheet = derive(catalog(), build_of(type="warrior"), PlayState(), HouseRules())
    slot = sheet.slots["start/pool"]
    for points, message in (
        ({"might": 7}, "1 point too many"),
        ({"might": -1}, "fewer than 0"),
        ({"luck": 1}, "not on offer"),
    ):
        with pytest.raises(Refusal, match=message):
            answers.share_points(sheet.build.answers, slot, points)
    answers.share_points(sheet.build.answers, slot, {"might": 4})
    assert "Share 6 points among your Pools (2 points left)." in [
        p.text for p in again(sheet).problems
    ]


def any_attempt(sheet, rng):
    keys = [
        f"{kind}:{thing.id}"
        for kind, things in (
            ("skill", sheet.defenses + sheet.skills),
            ("attack", sheet.attacks),
            ("ability", sheet.abilities),
        )
        for thing in things
    ]
    numbers = ("assets", "effort", "damage_effort", "initial_cost", "spare")
    switches = [modifier.key for modifier in sheet.modifiers if rng.random() < 0.3]
    return tasks.Attempt(
        task=rng.choice(keys),
        switches=switches,
        **{name: rng.choice((0, 0, 1, 2)) for name in numbers},
    )


@given(seeds, tiers)
def test_no_sequence_of_play_takes_a_pool_out_of_range_or_a_cost_below_0(seed, tier):
    sheet, rng = random_sheet(seed, tier), Random(seed)
    for _ in range(20):
        plan = tasks.plan(sheet, any_attempt(sheet, rng))
        assert all(price.value >= 0 for price in plan.prices.values())
        toggle = rng.choice(sheet.toggles).id if sheet.toggles else "none"
        moves = [
            (rolls.roll, plan, rng),
            (rolls.reroll, sheet, rng),
            (using.use, plan),
            (using.switch, toggle, rng.random() < 0.5),
            (
                damage.take,
                rng.randint(1, 15),
                rng.choice(("might", "speed", "intellect", "ambient")),
            ),
            (costs.shift, rng.choice(list(sheet.pools)), rng.randint(-30, 30)),
            (recovery.rest, rng),
            (recovery.share, recovery.suggested_share(sheet)),
        ]
        move, *arguments = rng.choice(moves)
        with suppress(Refusal):
            move(sheet, *arguments)
        damage.settle(sheet, again(sheet))
        sheet = again(sheet)
        for pool in sheet.pools.values():
            assert 0 <= sheet.play.spent.get(pool.id, 0) <= pool.maximum.value


@given(st.integers(0, 12), st.integers(-4, 4), st.integers(-4, 8), st.integers(0, 1))
def test_the_chance_shown_is_the_count_over_twenty_faces(difficulty, ease, bonus, effort):
    attempt = tasks.Attempt(
        task="stat:might", difficulty=difficulty, ease=ease, bonus=bonus, effort=effort
    )
    successes = 0
    for face in range(1, 21):
        sheet = plain()
        with suppress(Refusal):
            rolls.roll(sheet, tasks.plan(sheet, attempt), Random(0), face)
            successes += rolls.read(sheet.play.roll).success
    assert tasks.plan(plain(), attempt).chance == successes * 5


@pytest.mark.parametrize("tier", [1, 6])
def test_a_sheet_leaves_nothing_for_the_collector(tier):
    random_sheet(tier, tier)
    gc.collect()
    gc.disable()
    try:
        sheet = random_sheet(tier, tier)
        gc.collect()  # what generating it left
        del sheet
        assert gc.collect() == 0
    finally:
        gc.enable()


def test_an_ability_of_your_type_can_still_be_looked_up_on_the_finished_sheet():
    sheet = sheet_with({"grant": "ability", "group": "type"}, type="warrior")
    (slot,) = (slot for id, slot in sheet.slots.items() if id.endswith("ability-type"))
    assert "bash" in slot.values()

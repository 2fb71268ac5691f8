"""Sheet numbers that the packs must give, each worked out from the reference document."""

import pytest

from rules.play import damage, recovery, using
from tests.helpers import again, answer, attack, carrying, edges, has, plain, rank, sheet_with

TEN_MINUTES = 10


def switched_on(sheet, *states):
    for state in states:
        using.switch(sheet, state, True)
        sheet = again(sheet)
    return sheet


def after_ten_minutes(sheet):
    recovery.pass_time(sheet, TEN_MINUTES)
    return again(sheet)


def test_master_crafter_specializes_the_crafts_that_crafter_trained():
    sheet = answer(plain(*has("crafter", "master-crafter")), "Crafter", "armoring", "tailoring")
    slot = next(slot for slot in sheet.slots.values() if slot.source == "Master Crafter")
    assert {"armoring", "tailoring"} <= {option.value for option in slot.options()}
    assert rank(answer(sheet, "Master Crafter", "armoring"), "armoring") == 2


def test_a_tier_2_noble_is_specialized_in_persuasion():
    sheet = sheet_with(type="warrior", focus="descends-from-nobility", tier=2)
    assert [rank(sheet, skill) for skill in ("persuasion", "intimidation")] == [2, 1]


@pytest.mark.parametrize("order", [1, -1])
def test_iron_fist_and_no_need_for_weapons_deal_4_in_either_order(order):
    sheet = plain(*has(*["iron-fist", "no-need-for-weapons"][::order]))
    assert attack(sheet, "unarmed").damage.value == 4


@pytest.mark.parametrize("order", [1, -1])
def test_spin_attack_adds_1_to_punish_all_the_guilty_in_either_order(order):
    sheet = plain(*has(*["spin-attack", "punish-all-the-guilty"][::order]))
    assert sum(modifier.damage for modifier in sheet.modifiers) == 1


@pytest.mark.parametrize(("copies", "duration"), [(1, "ten minutes"), (2, "one hour")])
def test_muscles_of_iron_lasts_longer_from_two_sources(copies, duration):
    sheet = switched_on(plain(*has(*["muscles-of-iron"] * copies)), "muscles-of-iron")
    assert [toggle.duration for toggle in sheet.toggles] == [duration]
    assert sum(modifier.ease for modifier in sheet.modifiers) == 1


def test_brute_strike_does_not_outlast_a_rest():
    sheet = switched_on(plain(*has("brute-strike")), "brute-strike")
    assert attack(sheet, "unarmed").damage.value == 6
    assert attack(after_ten_minutes(sheet), "unarmed").damage.value == 2


@pytest.mark.parametrize(
    ("ability", "armor"), [("resist-the-elements", 2), ("weather-the-vicissitudes", 1)]
)
def test_armor_against_ambient_damage_counts_by_itself(ability, armor):
    assert damage.armor_against(plain(*has(ability)), "ambient") == armor


@pytest.mark.parametrize("kind", ["might", "speed", "intellect", "ambient"])
def test_a_statue_has_10_armor_against_everything(kind):
    sheet = switched_on(plain(*has("still-as-a-statue")), "still-as-a-statue")
    assert damage.armor_against(sheet, kind) == 10


@pytest.mark.parametrize(
    ("things", "armor"),
    [(["equipment:deluxe-battlesuit"], 4), (["light armor", "artifact:enchanted-armor"], 1)],
)
def test_some_suits_stop_ambient_damage(things, armor):
    assert damage.armor_against(plain(play=carrying(*things)), "ambient") == armor


def test_some_implants_can_be_installed_again():
    sheet = plain(play=carrying("equipment:myomanager", "equipment:skeletal-reinforcement"))
    assert (edges(sheet)[0], sheet.armor.value) == (1, 1)
    sheet = switched_on(sheet, "second-myomanager", "second-skeletal-reinforcement")
    sheet = after_ten_minutes(sheet)
    assert (edges(sheet)[0], sheet.armor.value) == (2, 2)


@pytest.mark.parametrize(
    ("ability", "numbers"),
    [
        ("fiery-hand-of-doom", (3, 9, 4, 0)),
        ("fire-servant", (5, 15, 6, 0)),
        ("tree-companion", (3, 9, 3, 1)),
        ("summon-giant-spider", (3, 12, 3, 0)),
        ("greater-necromancy", (3, 9, 3, 0)),
    ],
)
def test_a_summoned_creature_has_its_level_health_damage_and_armor(ability, numbers):
    sheet = plain(*has(ability))
    assert sheet.companions == []
    (creature,) = switched_on(sheet, ability).companions
    assert (creature.level.value, creature.health, creature.damage, creature.armor) == numbers

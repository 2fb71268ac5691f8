"""Sheet numbers that the packs must give, each worked out from the reference document."""

import pytest

from rules.content import effects as fx
from rules.play import damage, recovery, tasks, using
from rules.sheet.model import Track
from rules.words import slug
from tests.helpers import (
    again,
    answer,
    attack,
    carrying,
    catalog,
    edges,
    has,
    plain,
    planned,
    rank,
    sheet_with,
    switched,
)

TEN_MINUTES = 10


def switched_on(sheet, *states):
    for state in states:
        sheet = switched(sheet, state)
    return sheet


def after_ten_minutes(sheet):
    recovery.pass_time(sheet, TEN_MINUTES)
    return again(sheet)


def offered(sheet):
    return [toggle.id for toggle in sheet.toggles if toggle.follows in sheet.play.ended]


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


@pytest.mark.parametrize(
    ("thing", "state", "aftermath"),
    [
        ("equipment:rampage", "rampage", "rampage-after"),
        ("artifact:red-haze-implant", "red-haze-implant", "red-haze-implant-crash"),
        ("artifact:witchs-broom", "witchs-broom-visions", "witchs-broom-clarity"),
    ],
)
def test_an_aftermath_is_offered_when_its_state_ends(thing, state, aftermath):
    sheet = switched_on(plain(play=carrying(thing)), state)
    assert offered(sheet) == []
    assert offered(switched(sheet, state, on=False)) == [aftermath]


def test_every_aftermath_follows_a_state_of_its_own_entry():
    for entry in catalog():
        states = [effect for effect in entry.all_effects() if isinstance(effect, fx.State)]
        assert {s.follows for s in states if s.follows} <= {s.state for s in states}, entry.key


def test_shed_skin_s_penalty_of_two_steps_ends_with_the_long_rest():
    sheet = plain(*has("shed-skin"))
    using.use(sheet, planned(sheet, "ability:shed-skin"))
    sheet = switched(again(sheet), "shed-skin", on=False)
    sheet = after_ten_minutes(switched_on(sheet, *offered(sheet)))
    assert planned(sheet, "stat:might").steps.value == -2
    recovery.pass_time(sheet, 10 * 60)
    assert planned(again(sheet), "stat:might").steps.value == 0


def test_a_chemical_cocktail_gives_2_edge_and_then_a_crash():
    drug = "better-living-through-chemistry"
    sheet = plain(*has(drug))
    using.use(sheet, planned(sheet, f"ability:{drug}"))
    sheet = switched_on(again(sheet), f"{drug}-speed")
    assert edges(sheet) == (0, 2, 0)
    sheet = switched(sheet, drug, on=False)
    assert (edges(sheet), offered(sheet)) == ((0, 0, 0), [f"{drug}-crash"])


@pytest.mark.parametrize(
    "name", ["Not Dead Yet", "Regenerate", "Miraculous Health", "Tough As Nails"]
)
def test_the_warning_before_death_names_what_may_prevent_it(name):
    assert f"unless {name} saves" in damage.death_warning(plain(*has(slug(name))))


@pytest.mark.parametrize("steps", [1, 2])
def test_the_risen_act_as_impaired_when_impaired_or_debilitated(steps):
    assert plain(descriptor="risen", play={"special_damage": steps}).acts_as is Track.IMPAIRED


@pytest.mark.parametrize(
    ("abilities", "task"),
    [
        (["beast-companion", "improved-companion"], "attack:unarmed"),
        (["beast-companion", "improved-companion", "improved-companion"], "attack:unarmed"),
        (["basic-follower", "basic-follower"], "skill:persuasion"),
        (["fellow-explorer"], "skill:perception"),
    ],
)
def test_a_companion_s_help_is_offered_as_one_asset(abilities, task):
    sheet = plain(*has(*abilities))
    alone = tasks.plan(sheet, tasks.Attempt(task=task))
    assert planned(sheet, task).steps.value == alone.steps.value + 1

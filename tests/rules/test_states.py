from random import Random

import pytest

from rules.errors import Refusal
from rules.play import recovery, rolls, tasks, using
from tests.helpers import again, currents, edges, has, maximums, plain, switched

EFFORT_2 = {"stat": "effort", "add": 1}


def use(sheet, ability, **attempt):
    using.use(sheet, tasks.plan(sheet, tasks.Attempt(task=f"ability:{ability}", **attempt)))
    return again(sheet)


def test_elemental_protection_gives_two_more_armor_a_level_of_effort():
    sheet = plain(*has("elemental-protection"), EFFORT_2, intellect=30)
    for levels, armor in ((0, 5), (2, 9), (1, 7)):
        sheet = use(sheet, "elemental-protection", option_effort=levels)
        assert [special.amount for special in sheet.special_armor] == [armor]


def test_tiny_gives_one_more_speed_a_level_of_effort():
    small = use(plain(*has("shrink", "tiny")), "shrink")
    assert maximums(small)[1] == 10 + 4
    assert maximums(use(small, "tiny", option_effort=1, stat="might"))[1] == 10 + 4 + 5 + 1


def test_a_state_ends_with_the_one_that_holds_it():
    tiny = use(use(plain(*has("shrink", "tiny")), "shrink"), "tiny")
    grown = switched(tiny, "shrink", on=False)
    assert maximums(use(grown, "shrink"))[1] == 10 + 4


def steps(sheet, task, **attempt):
    return tasks.plan(sheet, tasks.Attempt(task=task, **attempt)).steps.value


def test_each_repeat_of_enlarge_takes_one_more_level_of_effort_until_a_long_rest():
    sheet = plain(*has("enlarge"), EFFORT_2, might=40)
    for price in (1, 1 + 3, 1 + 5):
        before = currents(sheet)[0]
        sheet = switched(use(sheet, "enlarge"), "enlarge", on=False)
        assert before - currents(sheet)[0] == price
    with pytest.raises(Refusal, match="3 levels of Effort"):
        use(sheet, "enlarge")
    recovery.new_day(sheet)
    assert tasks.plan(again(sheet), tasks.Attempt(task="ability:enlarge")).points == {"might": 1}


def test_the_end_of_beast_form_asks_for_its_aftermath():
    sheet = switched(
        plain(*has("beast-form"), play={"states": {"beast-form": 0}}), "beast-form", on=False
    )
    assert sheet.play.ended == ["beast-form"]
    using.switch(sheet, "beast-form-hungry", on=True)
    assert sheet.play.ended == []
    assert tasks.plan(again(sheet), tasks.Attempt(task="stat:might")).bonus == -2


def test_what_lasts_for_a_fight_outlasts_a_breath_but_not_ten_minutes():
    sheet = plain(*has("aggression"), play={"states": {"aggression": 0}})
    recovery.rest(sheet, Random(0))
    assert "aggression" in sheet.play.states
    recovery.rest(again(sheet), Random(0))
    assert "aggression" not in sheet.play.states


@pytest.mark.parametrize(("steps_down", "eased"), [(0, 0), (1, 1), (2, 1)])
def test_tough_as_nails_counts_by_itself_while_hurt(steps_down, eased):
    sheet = plain(*has("tough-as-nails"), play={"special_damage": steps_down})
    assert steps(sheet, "skill:speed defense") == eased


def test_muscles_of_iron_eases_might_tasks_but_no_attack():
    sheet = use(plain(*has("muscles-of-iron")), "muscles-of-iron")
    assert steps(sheet, "skill:might defense") == 1
    assert steps(sheet, "attack:unarmed", stat="might") == 1  # as a light weapon, and no more


def test_targeting_eye_trains_the_force_ray_but_not_the_mindslice():
    sheet = plain(*has("onslaught", "targeting-eye"))
    assert (steps(sheet, "attack:force-ray"), steps(sheet, "attack:mindslice")) == (1, 0)


def rolled(sheet, task, die, **attempt):
    rolls.roll(sheet, tasks.plan(sheet, tasks.Attempt(task=task, **attempt)), Random(0), die)
    return again(sheet)


def rerolled(sheet, die):
    rolls.reroll(sheet, sheet, Random(0), die)
    return again(sheet)


@pytest.mark.parametrize(
    ("ability", "cost"),
    [("wild-vitality", 4), ("modify-device", 4), ("confounding-banter", 4), ("find-an-opening", 1)],
)
@pytest.mark.parametrize(("die", "works"), [(5, False), (6, True)])
def test_what_needs_a_roll_is_paid_for_but_starts_only_on_a_success(ability, cost, die, works):
    sheet = rolled(plain(*has(ability)), f"ability:{ability}", die, difficulty=2)
    assert (ability in sheet.play.states, currents(sheet)) == (works, (10, 10, 10 - cost))


def test_a_reroll_that_succeeds_starts_it_once():
    sheet = plain(*has("wild-vitality"), play={"xp": 3})
    sheet = rerolled(rolled(sheet, "ability:wild-vitality", 2, difficulty=2), 5)
    assert edges(sheet) == (0, 0, 0)
    sheet = rerolled(sheet, 6)
    assert (edges(sheet), currents(sheet)) == ((2, 2, 0), (10, 10, 10 - 4))
    assert edges(rerolled(switched(sheet, "wild-vitality", on=False), 15)) == (0, 0, 0)


def test_a_failed_second_use_leaves_the_first_in_effect():
    sheet = plain(*has("wild-vitality"), play={"states": {"wild-vitality": 0}})
    assert edges(rolled(sheet, "ability:wild-vitality", 2, difficulty=2)) == (2, 2, 0)


@pytest.mark.parametrize(
    ("task", "ability"),
    [("ability:dreadwood", "dreadwood"), ("attack:resonant-quake", "resonant-quake")],
)
def test_what_does_not_hang_on_the_roll_starts_even_on_a_miss(task, ability):
    assert ability in rolled(plain(*has(ability)), task, 2, difficulty=5).play.states


def test_find_an_opening_costs_intellect_but_is_a_speed_roll():
    attempt = tasks.Attempt(task="ability:find-an-opening", effort=1)
    assert tasks.plan(plain(*has("find-an-opening")), attempt).points == {
        "speed": 3,
        "intellect": 1,
    }

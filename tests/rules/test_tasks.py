"""The worked examples of the rules chapters, and the faults that other tools have had."""

from random import Random

import pytest

from rules.errors import Refusal
from rules.play import lookup, rolls, tasks, using
from rules.play.state import Setting
from tests.helpers import again, answer, carrying, currents, has, plain, sheet_with

SWORD = "attack:medium-bladed"
IMPAIRED = {"special_damage": 1}


def edge(stat, points):
    return {"stat": f"edge.{stat}", "add": points}


def effort(score):
    return {"stat": "effort", "add": score - 1}


def plan(sheet, task, **attempt):
    return tasks.plan(sheet, tasks.Attempt(task=task, **attempt))


def rolled(sheet, task, die, **attempt):
    rolls.roll(sheet, plan(sheet, task, **attempt), Random(0), die)
    return rolls.read(sheet.play.roll)


def swordsman(*effects, **play):
    return plain(*effects, play=carrying("medium bladed") | play)


def test_using_and_rolling_an_ability_cost_the_same():
    used, thrown = (plain(*has("misdirect"), edge("speed", 1)) for _ in range(2))
    using.use(used, plan(used, "ability:misdirect"))
    rolled(thrown, "ability:misdirect", 10)
    assert currents(used) == currents(thrown) == (10, 8, 10)


def test_an_open_ended_cost_is_shown_with_its_plus():
    assert plain(*has("fleet-of-foot")).abilities[0].cost == "1+ Speed"


def test_spare_edge_is_not_added_to_the_pool():
    sheet = plain(*has("bash"), edge("might", 3), play={"spent": {"might": 2}})
    using.use(sheet, plan(sheet, "ability:bash"))
    assert currents(again(sheet))[0] == 8


def test_the_giant_rat_needs_no_roll():
    sheet = plain(might=11, play=carrying("medium bladed"))
    assert plan(sheet, SWORD, difficulty=2, assets=1).target == 3
    outcome = rolled(sheet, SWORD, None, stat="might", difficulty=2, assets=1, effort=1)
    assert (outcome.die, outcome.success, currents(sheet)[0]) == (None, True, 8)


def test_convincing_the_guard():
    sheet = plain(effort(3), edge("intellect", 1), intellect=13)
    assert not rolled(again(sheet), "stat:intellect", 8, difficulty=3).success
    assert rolled(sheet, "stat:intellect", 8, difficulty=3, effort=2).success
    assert currents(sheet)[2] == 9


def test_a_target_of_6_fails_a_quarter_of_the_time():
    assert plan(plain(), "stat:might", difficulty=2).chance == 75


def test_skill_assets_and_effort_ease_by_ten_at_most():
    sheet = plain(*[{"skill": "climbing"}] * 3, effort(6), might=30)
    assert plan(sheet, "skill:climbing", assets=5).steps.value == 4
    assert plan(sheet, "skill:climbing", assets=5, effort=6, free_effort=2).steps.value == 10


def test_three_bonuses_make_an_asset():
    planned = plan(plain(), "stat:might", difficulty=3, bonus=3)
    assert (planned.target, planned.bonus) == (6, 0)


def test_an_impossible_task_is_not_rolled_or_paid_for():
    sheet = plain()
    with pytest.raises(Refusal, match="Not even a 20"):
        rolled(sheet, "stat:might", 20, difficulty=8, effort=1)
    assert currents(sheet) == (10, 10, 10)
    assert plan(sheet, "stat:might", difficulty=7, bonus=1).chance == 5


def test_a_natural_20_refunds_only_what_was_paid():
    sheet = plain(edge("might", 1), might=14, play={"spent": {"might": 4}})
    rolled(sheet, "stat:might", 20, effort=1)
    assert currents(again(sheet))[0] == 10


@pytest.mark.parametrize(
    ("die", "hale", "effect", "impaired"),
    [(16, 4, "", 4), (17, 5, "", 5), (18, 6, "", 5), (19, 7, "minor", 5), (20, 8, "major", 5)],
)
def test_special_rolls(die, hale, effect, impaired):
    well, hurt = rolled(swordsman(), SWORD, die), rolled(swordsman(**IMPAIRED), SWORD, die)
    assert (well.damage, well.effect, well.damage_with_effect) == (hale, effect, 4)
    assert (hurt.damage, hurt.effect) == (impaired, "")


def test_special_results_go_by_the_natural_die():
    assert rolled(plain(), "stat:might", 19, bonus=1).effect == "minor"
    assert rolled(plain(), "stat:might", 1, bonus=2).intrusion


def test_training_in_an_ability_eases_its_attack():
    sheet = plain(*has("onslaught"), {"skill": "onslaught"})
    assert plan(sheet, "attack:force-ray", difficulty=3).target == 6


def test_effort_splits_within_the_limit():
    sheet = swordsman(effort(2))
    split = plan(sheet, SWORD, stat="might", effort=1, damage_effort=1)
    assert (split.points, split.damage.value, split.steps.value, split.blocked) == (
        {"might": 5},
        7,
        1,
        "",
    )
    with pytest.raises(Refusal, match="your limit is 2"):
        rolled(sheet, SWORD, 10, effort=2, damage_effort=1)


def test_shatter_among_the_cultists():
    cultists, leader = (
        rolled(plain(*has("shatter")), "attack:shatter", 11, difficulty=level, damage_effort=1)
        for level in (2, 4)
    )
    assert (cultists.success, cultists.damage) == (True, 3)
    assert (leader.success, leader.details) == (False, ["1 damage even so"])


def test_training_counts_in_what_a_roll_beats():
    assert rolled(plain({"skill": "climbing"}), "skill:climbing", 12).beats == 5


def test_initiative_training():
    assert rolled(plain({"skill": "initiative"}), "skill:initiative", 7, difficulty=3).success
    assert not rolled(plain(), "skill:initiative", 7, difficulty=3).success


@pytest.mark.parametrize(
    ("attempt", "target"),
    [
        ({"difficulty": 3}, 9),
        ({"difficulty": 6}, 18),
        ({"difficulty": 6, "assets": 1}, 15),
        ({"difficulty": 3, "ease": -1}, 12),
    ],
    ids=["healing 3 points", "a standing jump", "a running jump", "past a bodyguard"],
)
def test_target_numbers(attempt, target):
    assert plan(plain(), "stat:might", **attempt).target == target


def test_a_retry_takes_effort():
    assert "at least one level" in plan(plain(), "stat:might", retry=True).blocked
    assert not plan(plain(), "stat:might", retry=True, effort=1).blocked


def test_the_best_reroll_stands_and_effort_is_paid_once():
    sheet = plain(play={"xp": 2})
    rolled(sheet, "stat:might", 1, difficulty=5, effort=1)
    for die in (13, 4):
        rolls.reroll(sheet, sheet, Random(0), die)
    outcome = rolls.read(sheet.play.roll)
    assert (outcome.die, outcome.success, outcome.intrusion) == (13, True, False)
    assert (currents(again(sheet))[0], sheet.play.xp) == (7, 0)
    with pytest.raises(Refusal, match="takes 1 XP"):
        rolls.reroll(sheet, sheet, Random(0), 20)


def test_two_natural_20s_refund_once():
    sheet = plain(play={"xp": 1, "spent": {"might": 5}})
    rolled(sheet, "stat:might", 20, effort=1)
    rolls.reroll(sheet, sheet, Random(0), 20)
    assert currents(again(sheet))[0] == 5


def test_paying_warns_before_it_empties_a_pool_and_refuses_beyond():
    assert plan(plain(might=3), "stat:might", effort=1).empties == ["Might"]
    assert "you have 2" in plan(plain(might=2), "stat:might", effort=1).blocked


def ticking(sheet, task, source, **attempt):
    found = lookup.find_task(sheet, task)
    offered = lookup.modifiers_for(sheet, found, attempt.get("stat") or found.stats[0])[1]
    keys = [
        m.key for m in offered.own + offered.situations + offered.other_skills if m.source == source
    ]
    assert keys
    return plan(sheet, task, switches=keys, **attempt)


def test_a_paid_trick_is_a_switch_that_adds_its_cost():
    planned = ticking(swordsman(*has("bash")), SWORD, "Bash", stat="speed", effort=1)
    assert (planned.points, planned.damage.value) == ({"speed": 3, "might": 1}, 3)


def test_danger_sense_cancels_an_inability_in_initiative():
    sheet = plain(*has("danger-sense"), {"skill": "initiative", "rank": "inability"})
    assert plan(sheet, "skill:initiative").steps.value == -1
    used = ticking(sheet, "skill:initiative", "Danger Sense")
    assert (used.steps.value, used.points) == (0, {"speed": 1})


def test_cover_hinders_an_attack_and_eases_a_defense():
    assert ticking(swordsman(), SWORD, "Target has cover").steps.value == -1
    assert ticking(plain(), "skill:speed defense", "Target has cover").steps.value == 1


def test_a_prone_target_is_easier_in_melee_and_harder_at_range():
    sheet = plain(play=carrying("medium bladed", "medium ranged"))
    assert ticking(sheet, SWORD, "Target is prone").steps.value == 1
    assert ticking(sheet, "attack:medium-ranged", "Target is prone").steps.value == -1


def test_power_shifts_ease_outside_every_cap():
    shifts = [{"grant": "power-shift", "id": "accuracy"}] * 3
    sheet = swordsman(*shifts, *[{"attack": "all", "rank": "trained"}] * 2)
    assert plan(sheet, SWORD, assets=2).steps.value == 7


def test_a_die_has_only_its_faces():
    with pytest.raises(Refusal, match="1 to 20, not 21"):
        rolled(plain(), "stat:might", 21)


def test_one_use_of_an_ability_is_one_switch_on_its_own_attacks():
    sheet = swordsman(*has("wreck"))
    planned = ticking(sheet, SWORD, "Wreck")
    assert (planned.damage.value, planned.bonus) == (7, -1)
    assert lookup.modifiers_for(sheet, lookup.find_task(sheet, "stat:speed"), "speed")[1].own == []


def test_an_outright_free_level_needs_no_paid_one():
    assert (
        plan(plain({"roll": "might", "free_effort": 1, "outright": True}), "stat:might").steps.value
        == 1
    )


def test_a_beast_may_spend_intellect_only_to_change_back():
    beast = plain(*has("beast-form"), play={"states": {"beast-form": 0}})
    assert plan(beast, "stat:intellect", effort=1).blocked
    assert not plan(beast, "ability:beast-form", effort=1).blocked


def test_a_task_s_last_setting_is_offered_but_not_assumed():
    sheet = plain()
    rolled(sheet, "attack:unarmed", 9, difficulty=4, assets=1)
    rolled(again(sheet), "skill:speed defense", 9)
    fresh = tasks.Attempt(task="attack:unarmed")
    assert tasks.as_last_time(sheet, fresh) == Setting(difficulty=4, assets=1)
    assert tasks.plan(sheet, fresh).target is None


def test_a_follower_s_task_offers_an_asset():
    sheet = answer(plain(*has("basic-follower")), "Basic Follower", "stealth")
    _, switches = lookup.modifiers_for(sheet, lookup.find_task(sheet, "skill:stealth"), "speed")
    assert [modifier.asset for modifier in switches.own] == [1]


def test_a_plain_task_is_named_for_the_stat_that_it_is_rolled_with():
    attempt = tasks.Attempt(task="stat:might", stat="intellect")
    assert tasks.plan(plain(), attempt).task.name == "Intellect task"


def test_the_foolish_roll_twice_and_keep_the_better():
    sheet = sheet_with(descriptor="foolish", type="warrior")
    plan = tasks.plan(sheet, tasks.Attempt(task="stat:might", difficulty=3))
    rolls.roll(sheet, plan, Random(1))
    dice = sheet.play.roll.dice
    assert (plan.chance, len(dice), rolls.read(sheet.play.roll).die) == (84, 2, max(dice))


@pytest.mark.parametrize(
    ("effects", "attempt", "difficulty"),
    [
        ([], {}, 3),  # 9 or more is 60%, and 12 or more 45%
        ([], {"effort": 1}, 4),
        ([], {"bonus": 1}, 4),  # 11 or more is 50%
        ([{"rule": "roll-twice"}], {}, 5),  # 15 or more on either die is 51%
        ([], {"ease": -3}, 0),
    ],
)
def test_the_difficulty_that_is_likely_beaten(effects, attempt, difficulty):
    assert plan(plain(*effects), "stat:might", **attempt).likely == difficulty

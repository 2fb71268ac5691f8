from random import Random

import pytest

from rules.errors import Refusal
from rules.play import damage, devices, openings, recovery, rolls, tasks
from tests.helpers import again, answer, attack, carrying, currents, has, plain


def used(key, **play):
    """A level 3 cypher, just used."""
    sheet = plain(play=carrying(f"cypher:{key}") | play)
    devices.use_cypher(sheet, "0", "c", Random(0))
    return again(sheet)


def roll(sheet, task, die):
    rolls.roll(sheet, tasks.plan(sheet, tasks.Attempt(task=task)), Random(0), die)
    return again(sheet)


@pytest.mark.parametrize(("spent", "left"), [(9, 4), (2, 10)])
def test_an_analeptic_restores_its_level_in_speed(spent, left):
    sheet = used("analeptic", spent={"speed": spent})
    assert (currents(sheet)[1], sheet.play.conditions) == (left, {})


def test_a_detonation_is_one_attack_for_its_level_and_waits_for_that_roll():
    sheet = roll(used("detonation-massive"), "skill:speed defense", 9)
    assert attack(sheet, "detonation-massive").damage.value == 3
    sheet = roll(sheet, "attack:detonation-massive", 18)
    assert rolls.read(sheet.play.roll).damage == 3 + 2
    assert [attack.id for attack in sheet.attacks] == ["unarmed"]


def test_giant_size_takes_its_four_points_back():
    giant = used("giant-size", spent={"might": 3})
    del giant.play.conditions["c"]
    damage.settle(giant, again(giant))
    assert currents(again(giant))[0] == 10 + 4 - 3 - 4


@pytest.mark.parametrize(
    ("id", "task", "switches"),
    [
        ("onslaught", "attack:force-ray", 0),
        ("bash", "attack:unarmed", 1),
        ("soothe-the-savage", "ability:soothe-the-savage", 0),
    ],
)
def test_using_an_ability_opens_its_roll_and_is_paid_for_once(id, task, switches):
    sheet = plain(*has(id))
    ability = sheet.abilities[0]
    attempt = openings.roll_for(sheet, ability)
    assert (attempt.task, len(attempt.switches)) == (task, switches)
    assert sum(tasks.plan(sheet, attempt).points.values()) == ability.price.points


def test_an_ability_that_only_starts_a_state_needs_no_roll():
    sheet = plain(*has("enlarge"))
    assert openings.roll_for(sheet, sheet.abilities[0]) is None


def test_a_task_s_last_setting_is_offered_but_not_assumed():
    sheet = plain()
    attempt = tasks.Attempt(task="attack:unarmed", difficulty=4, assets=1)
    rolls.roll(sheet, tasks.plan(sheet, attempt), Random(0))
    sheet, fresh = roll(again(sheet), "skill:speed defense", 9), tasks.Attempt(task=attempt.task)
    assert tasks.as_last_time(sheet, fresh) == tasks.setting_of(attempt)
    assert tasks.plan(sheet, fresh).target is None


def test_one_roll_throws_one_of_two_detonations():
    sheet = plain(play=carrying(*["cypher:detonation-massive"] * 2))
    for id in "01":
        devices.use_cypher(sheet, id, f"c{id}", Random(0))
    assert len(roll(again(sheet), "attack:detonation-massive", 9).play.conditions) == 1


def test_a_cypher_that_works_by_level_is_kept_until_it_has_one():
    play = carrying("cypher:analeptic")
    play["items"]["0"].level = None
    with pytest.raises(Refusal, match="its level"):
        devices.use_cypher(plain(play=play), "0", "c", Random(0))


@pytest.mark.parametrize(("duration", "days"), [("one day", 1), ("two days", 2), ("one week", 7)])
def test_what_lasts_for_days_ends_after_that_many(duration, days):
    sheet = plain(play={"conditions": {"c": {"label": "Fever", "duration": duration}}})
    for _ in range(days):
        assert "c" in sheet.play.conditions
        for _ in sheet.recoveries:
            recovery.rest(sheet, Random(0))
            sheet = again(sheet)
    assert (sheet.play.conditions, sheet.play.lasted) == ({}, {})


def test_a_follower_s_task_offers_an_asset():
    sheet = answer(plain(*has("basic-follower")), "Basic Follower", "stealth")
    _, switches = tasks.modifiers_for(sheet, tasks.find_task(sheet, "skill:stealth"), "speed")
    assert [modifier.asset for modifier in switches.own] == [1]

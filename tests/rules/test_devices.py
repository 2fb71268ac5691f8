from random import Random

import pytest

from rules.play import damage, devices, openings, rolls, tasks
from tests.helpers import again, attack, carrying, currents, has, plain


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

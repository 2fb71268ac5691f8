"""Rolling for a companion: as a character would, but with nothing of the character's."""

from random import Random

import pytest

from rules.errors import Refusal
from rules.play import rolls, tasks
from tests.helpers import answer, currents, has, plain, planned

BITE, OTHER = "companion-attack:beast-companion.1", "companion:beast-companion.1"


def keeper(*effects, play=None, **build):
    """With a level 2 beast: 6 health and 2 damage."""
    return plain(*has("beast-companion"), *effects, play=play, **build)


def rolled(sheet, task, die, **attempt):
    rolls.roll(sheet, tasks.plan(sheet, tasks.Attempt(task=task, **attempt)), Random(0), die)
    return rolls.read(sheet.play.roll)


def test_the_character_s_training_and_damage_do_not_count():
    sheet = keeper({"roll": "all", "ease": 1}, {"attack": "all", "rank": "trained", "add": 3})
    assert not rolled(sheet, BITE, 8, difficulty=3).success
    hit = rolled(sheet, BITE, 9, difficulty=3)
    assert (hit.success, hit.damage) == (True, 2)
    assert rolled(sheet, OTHER, 6, difficulty=3, assets=1).success
    assert rolls.read(sheet.play.roll).damage is None


def test_the_character_s_hurts_and_luck_do_not_count():
    luck = [{"rule": "roll-twice"}, {"rule": "reroll-bonus", "amount": 3}]
    sheet = keeper(*luck, {"rule": "intrusion-range", "amount": 3}, play={"special_damage": 1})
    assert planned(sheet, BITE).dice == 1
    assert rolled(sheet, BITE, 20).damage == 2 + 4
    assert not rolled(sheet, BITE, 2).intrusion
    assert sheet.play.roll.reroll_bonus == 0


def test_it_leaves_what_waits_for_the_character_s_next_roll():
    sheet = keeper(play={"conditions": {"c": {"label": "Inspired", "one_roll": True}}})
    rolled(sheet, OTHER, 10)
    assert list(sheet.play.conditions) == ["c"]


@pytest.mark.parametrize("field", ["effort", "damage_effort", "free_effort", "initial_cost"])
def test_it_applies_no_effort_and_spends_no_points(field):
    sheet = keeper()
    with pytest.raises(Refusal, match="Beast cannot apply Effort"):
        rolled(sheet, BITE, 10, **{field: 1})
    assert currents(sheet) == (10, 10, 10)


def test_it_cannot_act_at_no_health():
    with pytest.raises(Refusal, match="Beast has no health left"):
        rolled(keeper(play={"companion_damage": {"beast-companion.1": 6}}), OTHER, 10)


def test_a_follower_is_a_step_better_at_its_own_tasks():
    spy = {"companion": "spy", "name": "Spy", "level": 2, "follower": True, "tasks": 1}
    sheet = answer(plain(spy), "Test", "stealth")
    switch = "Modification|all|if it is good at this"
    assert not rolled(sheet, "companion:spy.1", 6, difficulty=3).success
    assert rolled(sheet, "companion:spy.1", 6, difficulty=3, switches=[switch]).success

"""Spending XP."""

import pytest

from rules.errors import Refusal
from rules.play import experience
from rules.play.state import ArcProgress
from tests.helpers import again, answer, plain, sheet_with


def test_buying_extra_effort():
    sheet = sheet_with(type="warrior", play={"xp": 5})
    experience.buy_step(sheet, "effort")
    sheet = again(sheet)
    assert (sheet.play.xp, sheet.effort.value) == (1, 2)
    sheet.play.xp = 4
    with pytest.raises(Refusal, match="Already bought"):
        experience.buy_step(sheet, "effort")


def test_the_fourth_step_raises_the_tier():
    sheet, tiers = sheet_with(type="warrior", focus="abides-in-stone", play={"xp": 16}), []
    for step in ("skill", "pools", "edge", "effort"):
        experience.buy_step(sheet, step)
        sheet = again(sheet)
        tiers.append(sheet.tier)
    assert tiers == [1, 1, 1, 2]
    assert sheet.slots["tier-2.type-abilities"].count == 2
    assert "Golem Grip" in [ability.name for ability in sheet.abilities]
    assert sheet.recovery_bonus.value == 2


def test_training_cancels_an_inability():
    sheet = sheet_with(
        descriptor="hardy", type="warrior", tier=2, answers={"tier-1.steps": ["skill"]}
    )
    assert answer(sheet, "Skill Training", "initiative").defenses[3].rank == 0


def test_a_second_arc_costs_1_xp():
    sheet = plain(play={"xp": 1})
    for id in "ab":
        experience.begin_arc(sheet, id, ArcProgress(name=id))
        sheet = again(sheet)
    assert sheet.play.xp == 0

"""Where touching Use leads."""

import pytest

from rules.play import openings, tasks, using
from tests.helpers import has, opening, plain


@pytest.mark.parametrize(
    ("id", "task", "switches", "points"),
    [
        ("onslaught", "attack:force-ray", 0, {"intellect": 1}),
        ("bash", "attack:unarmed", 1, {"might": 1}),
        ("soothe-the-savage", "ability:soothe-the-savage", 0, {"intellect": 2}),
    ],
)
def test_using_an_ability_opens_its_roll_and_is_paid_for_once(id, task, switches, points):
    sheet = plain(*has(id))
    attempt = opening(sheet, sheet.abilities[0])
    assert (attempt.task, len(attempt.switches)) == (task, switches)
    assert tasks.plan(sheet, attempt).points == points


def test_an_ability_that_only_starts_a_state_needs_no_roll():
    sheet = plain(*has("enlarge"))
    assert openings.roll_for(sheet, sheet.abilities[0]) is None


def use(sheet, **attempt):
    using.use(sheet, tasks.plan(sheet, tasks.Attempt(**attempt)))
    return sheet.play


def test_an_attack_does_not_also_start_the_ability_s_other_use():
    assert use(plain(*has("frost-touch")), task="attack:frost-touch").states == {}
    chilled = use(plain(*has("frost-touch")), task="ability:frost-touch-frost-touch-on-a-weapon")
    assert (list(chilled.states), chilled.spent) == (["frost-touch"], {"intellect": 1})


def test_an_ability_with_two_uses_asks_which_and_starts_that_one():
    sheet = plain(*has("force-field"))
    task = openings.roll_for(sheet, sheet.abilities[0]).task
    assert list(use(sheet, task=task, state="force-field-other").states) == ["force-field-other"]


def test_using_an_ability_starts_it_and_not_its_aftermath():
    sheet = plain(*has("temporal-acceleration"))
    assert openings.roll_for(sheet, sheet.abilities[0]) is None
    assert list(use(sheet, task="ability:temporal-acceleration").states) == [
        "temporal-acceleration"
    ]


def test_an_unprepared_spell_that_alters_a_roll_is_still_cast():
    sheet = plain(*has("anticipation"))
    sheet.abilities[0].unprepared = True
    attempt = opening(sheet, sheet.abilities[0])
    assert use(sheet, **attempt.model_dump() | {"with_recovery": True}).recoveries_used == 1


def test_crushing_blow_opens_with_the_effort_that_it_needs():
    sheet = plain(*has("crushing-blow"))
    attempt = opening(sheet, sheet.abilities[0])
    assert tasks.plan(sheet, attempt).damage.value == 2 + 3
    assert (
        "one level of Effort" in tasks.plan(sheet, attempt.model_copy(update={"effort": 0})).blocked
    )


@pytest.mark.parametrize("id", ["find-an-opening", "confounding-banter", "wild-vitality"])
def test_a_state_that_needs_a_roll_opens_it(id):
    sheet = plain(*has(id))
    assert openings.roll_for(sheet, sheet.abilities[0]).task == f"ability:{id}"

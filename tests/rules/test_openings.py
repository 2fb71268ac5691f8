"""Where touching Use leads."""

import pytest

from rules.play import openings, tasks
from tests.helpers import has, plain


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
    attempt = openings.roll_for(sheet, sheet.abilities[0])
    assert (attempt.task, len(attempt.switches)) == (task, switches)
    assert tasks.plan(sheet, attempt).points == points


def test_an_ability_that_only_starts_a_state_needs_no_roll():
    sheet = plain(*has("enlarge"))
    assert openings.roll_for(sheet, sheet.abilities[0]) is None

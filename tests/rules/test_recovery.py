"""Rests, and what ends as time passes."""

from random import Random

import pytest

from rules.errors import Refusal
from rules.play import damage, recovery
from rules.play.state import Condition
from rules.sheet.model import Track
from tests.helpers import again, currents, edges, plain


def rest(sheet, die=None, **how):
    recovery.rest(sheet, Random(0), die, **how)
    return again(sheet)


def test_a_recovery_roll_of_4_can_be_shared():
    sheet = rest(plain(play={"spent": {"might": 4, "speed": 2}}), 3)
    with pytest.raises(Refusal, match="you have 4"):
        recovery.share(sheet, {"might": 4, "speed": 1})
    recovery.share(sheet, {"might": 2, "speed": 2})
    assert (currents(again(sheet)), sheet.play.recovered) == ((8, 10, 10), 0)


def test_spare_recovery_points_are_lost():
    sheet = rest(plain(play={"spent": {"might": 2}}), 6)
    assert (currents(sheet), sheet.play.recovered) == ((10, 10, 10), 0)


def test_raising_a_pool_from_0_climbs_the_track():
    assert rest(plain(play={"spent": {"might": 10}}), 1).track is Track.HALE


def test_rests_come_in_order_and_the_last_starts_a_new_day():
    sheet, times = plain(might=50, play={"spent": {"might": 49}}), []
    for _ in range(5):
        times.append(sheet.next_recovery.time)
        sheet = rest(sheet, 6)
    assert times == ["one action", "ten minutes", "one hour", "ten hours", "one action"]
    assert (currents(sheet)[0], sheet.play.day) == (1 + 5 * 7, 2)


def test_a_rest_can_heal_special_damage_instead():
    sheet = plain(play={"spent": {"might": 5}})
    damage.move_track(sheet, 2)
    sheet = rest(again(sheet), climb=True)
    assert (sheet.track, currents(sheet)[0], sheet.play.recoveries_used) == (Track.IMPAIRED, 5, 1)


def test_a_rest_heals_no_special_damage_while_a_pool_is_empty():
    with pytest.raises(Refusal, match="every Pool above 0"):
        rest(plain(play={"spent": {"might": 10}, "special_damage": 1}), climb=True)


def test_timed_conditions_end_with_a_long_enough_rest():
    boost = Condition(label="Edge", duration="one hour", effects=[{"stat": "edge.might", "add": 1}])
    sheet, seen = plain(play={"conditions": {"c": boost}}), []
    for _ in range(3):
        sheet = rest(sheet, 1)
        seen.append(edges(sheet)[0])
    assert seen == [1, 1, 0]


@pytest.mark.parametrize(("duration", "days"), [("one day", 1), ("two days", 2), ("one week", 7)])
def test_what_lasts_for_days_ends_after_that_many(duration, days):
    sheet = plain(play={"conditions": {"c": {"label": "Fever", "duration": duration}}})
    for _ in range(days):
        assert "c" in sheet.play.conditions
        for _ in sheet.recoveries:
            recovery.rest(sheet, Random(0))
            sheet = again(sheet)
    assert (sheet.play.conditions, sheet.play.lasted) == ({}, {})

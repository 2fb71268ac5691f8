from random import Random

import pytest

from rules.errors import Refusal
from rules.play import damage, devices, experience, recovery, things
from rules.play.state import ArcProgress, Condition
from rules.sheet.model import Track
from tests.helpers import again, answer, carrying, currents, edges, has, plain, sheet_with

ARMOR_2 = {"stat": "armor", "add": 2}


def hit(sheet, amount, kind="might", *switched):
    damage.take(sheet, amount, kind, switched)
    return again(sheet)


def rest(sheet, die=None, **how):
    recovery.rest(sheet, Random(0), die, **how)
    return again(sheet)


@pytest.mark.parametrize(
    ("amount", "kind", "left"),
    [
        (4, "might", (8, 10, 10)),
        (2, "might", (10, 10, 10)),
        (4, "speed", (10, 6, 10)),
        (4, "intellect", (10, 10, 6)),
        (4, "ambient", (6, 10, 10)),
        (25, "might", (0, 0, 7)),
        (13, "intellect", (7, 10, 0)),
    ],
)
def test_damage_against_2_armor(amount, kind, left):
    assert currents(hit(plain(ARMOR_2), amount, kind)) == left


def test_overflow_keeps_its_kind_for_armor():
    sheet = plain(ARMOR_2, play={"spent": {"might": 10}})
    assert currents(hit(sheet, 3)) == (0, 9, 10)


def test_armor_adds_up_from_a_suit_a_field_and_a_cypher():
    hardened = Condition(label="Hardened", effects=[{"stat": "armor", "add": 1}])
    play = carrying("medium armor") | {"conditions": {"c": hardened}}
    assert plain({"stat": "armor", "add": 1}, play=play).armor.value == 4


def test_special_armor_counts_only_against_its_kind():
    suit = [{"stat": "armor", "add": 1}, {"stat": "armor", "add": 2, "only": "fire"}]
    assert currents(hit(plain(*suit), 5))[0] == 6
    assert currents(hit(plain(*suit), 5, "might", "Test|against fire"))[0] == 8
    assert currents(hit(plain(*has("closed-mind")), 5, "intellect"))[2] == 7


def test_each_empty_pool_is_a_step_down():
    sheet, seen = plain(), []
    for _ in range(3):
        sheet = hit(sheet, 10)
        seen.append(sheet.track)
    assert seen == [Track.IMPAIRED, Track.DEBILITATED, Track.DEAD]
    with pytest.raises(Refusal, match="dead"):
        rest(sheet)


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
    assert rest(hit(plain(), 10), 1).track is Track.HALE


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


def test_but_not_while_a_pool_is_empty():
    with pytest.raises(Refusal, match="every Pool above 0"):
        rest(plain(play={"spent": {"might": 10}, "special_damage": 1}), climb=True)


def test_timed_conditions_end_with_a_long_enough_rest():
    boost = Condition(label="Edge", duration="one hour", effects=[{"stat": "edge.might", "add": 1}])
    sheet, seen = plain(play={"conditions": {"c": boost}}), []
    for _ in range(3):
        sheet = rest(sheet, 1)
        seen.append(edges(sheet)[0])
    assert seen == [1, 1, 0]


def test_a_cypher_becomes_a_condition_sized_by_its_level():
    sheet = plain(play=carrying("cypher:acid-resistance"))
    devices.use_cypher(sheet, "0", "c", Random(0))
    sheet = again(sheet)
    assert (sheet.cyphers, [armor.amount for armor in sheet.special_armor]) == ([], [3])


@pytest.mark.parametrize(
    ("depletion", "die", "depleted"),
    [
        ("1 in 1d20", 1, True),
        ("1 in 1d20", 2, False),
        ("1-2 in 1d100 (daily)", 2, True),
        ("automatic", None, True),
        ("never", None, False),
    ],
)
def test_depletion(depletion, die, depleted):
    staff = {"id": "s", "name": "Staff", "kind": "artifact", "depletion": depletion}
    sheet = plain(play={"items": {"s": staff}})
    devices.use_artifact(sheet, "s", Random(0), die)
    assert again(sheet).artifacts[0].depleted is depleted


def test_putting_on_armor_takes_off_the_other_suit():
    sheet = plain(play=carrying("heavy armor", "light armor"))
    things.put_to_use(sheet, "1", on=True)
    assert (again(sheet).armor.value, again(sheet).armor_cost.value) == (1, 1)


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

"""Cyphers and artifacts, each worked out from the reference document."""

from random import Random

import pytest

from rules.content import effects as fx
from rules.durations import minutes
from rules.errors import Refusal
from rules.play import damage, devices, recovery, rolls
from rules.play.state import Item
from tests.helpers import (
    again,
    attack,
    carrying,
    catalog,
    currents,
    plain,
    planned,
)


class Loaded(Random):
    """Every die shows one face."""

    def __init__(self, face):
        super().__init__(0)
        self.face = face

    def randint(self, low, high):
        return self.face


def holding(key, level, spent=None):
    """Unless `spent` says otherwise, each Pool is at 1 of 10."""
    item = Item.of(catalog().find(*key.split(":")), "0", level)
    return plain(play={"items": {"0": item}, "spent": spent or dict.fromkeys(fx.STATS, 9)})


def used(cypher, level, face=1, spent=None):
    sheet = holding(f"cypher:{cypher}", level, spent)
    devices.use_cypher(sheet, "0", "c", Loaded(face))
    return again(sheet)


def rolled(sheet, task, die=10):
    rolls.roll(sheet, planned(sheet, task), Random(0), die)
    return again(sheet)


@pytest.mark.parametrize(("spent", "left"), [(9, 4), (2, 10)])
def test_an_analeptic_restores_its_level_in_speed(spent, left):
    sheet = used("analeptic", 3, spent={"speed": spent})
    assert (currents(sheet)[1], sheet.play.conditions) == (left, {})


def test_a_detonation_is_one_attack_for_its_level_and_waits_for_that_roll():
    sheet = rolled(used("detonation-massive", 3), "skill:speed defense", 9)
    assert attack(sheet, "detonation-massive").damage.value == 3
    sheet = rolled(sheet, "attack:detonation-massive", 18)
    assert rolls.read(sheet.play.roll).damage == 3 + 2
    assert [attack.id for attack in sheet.attacks] == ["unarmed"]


def test_giant_size_takes_its_four_points_back():
    giant = used("giant-size", 3, spent={"might": 3})
    del giant.play.conditions["c"]
    damage.settle(giant, again(giant))
    assert currents(again(giant))[0] == 10 + 4 - 3 - 4


def test_one_roll_throws_one_of_two_detonations():
    sheet = plain(play=carrying(*["cypher:detonation-massive"] * 2))
    for id in "01":
        devices.use_cypher(sheet, id, f"c{id}", Random(0))
    assert len(rolled(again(sheet), "attack:detonation-massive", 9).play.conditions) == 1


def test_a_cypher_that_works_by_level_is_kept_until_it_has_one():
    play = carrying("cypher:analeptic")
    play["items"]["0"].level = None
    with pytest.raises(Refusal, match="its level"):
        devices.use_cypher(plain(play=play), "0", "c", Random(0))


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


@pytest.mark.parametrize(
    ("cypher", "level", "points", "range", "stat", "area"),
    [
        ("detonation", 3, 3, "long", "speed", True),
        ("detonation", 8, 8, "long", "speed", True),
        ("detonation-singularity", 10, 20, "long", "speed", True),
        ("detonation-flash", 8, 0, "long", "speed", True),
        ("ray-emitter", 8, 8, "very long", "intellect", False),
        ("ray-emitter-fear", 5, 0, "long", "intellect", False),
        ("ray-emitter-fear", 6, 0, "very long", "intellect", False),
        ("shocker", 10, 10, "immediate", "might", False),
        ("stay-down", 6, 3, "long", "intellect", False),
        ("disassembler", 2, 2, "short", "speed", True),
    ],
)
def test_an_attacking_cypher_gives_one_attack(cypher, level, points, range, stat, area):
    sheet = used(cypher, level)
    found = attack(sheet, cypher)
    assert (found.damage.value, found.range, found.area) == (points, range, area)
    assert stat in found.stats
    assert rolled(sheet, f"attack:{cypher}").play.conditions == {}


@pytest.mark.parametrize(
    ("cypher", "face", "points", "ignores_armor"),
    [
        ("gas-bomb", 20, 0, False),
        ("gas-bomb", 21, 5, False),
        ("gas-bomb", 71, 5, True),
        ("hunter-seeker", 50, 8, False),
        ("hunter-seeker", 51, 3, False),
        ("hunter-seeker", 90, 6, False),
    ],
)
def test_a_cypher_s_table_decides_its_attack(cypher, face, points, ignores_armor):
    found = attack(used(cypher, 5, face), cypher)
    assert (found.damage.value, found.ignores_armor) == (points, ignores_armor)


def test_a_thousand_cuts_are_hindered_and_outlast_the_first_dart():
    sheet = rolled(used("death-by-a-thousand-cuts", 8), "attack:death-by-a-thousand-cuts")
    dart = attack(sheet, "death-by-a-thousand-cuts")
    assert (dart.damage.value, dart.steps.value) == (2, -1)


@pytest.mark.parametrize(
    ("cypher", "level", "face", "pools"),
    [
        ("curative", 3, 1, (4, 1, 1)),
        ("meditation-aid", 8, 1, (1, 1, 9)),
        ("jacks-candlestick", 4, 1, (1, 5, 1)),
        ("rejuvenator", 3, 50, (4, 1, 1)),
        ("rejuvenator", 3, 51, (1, 4, 1)),
        ("rejuvenator", 8, 76, (1, 1, 9)),
        ("brain-overclock", 4, 5, (1, 1, 10)),
    ],
)
def test_a_cypher_restores_points_at_once(cypher, level, face, pools):
    sheet = used(cypher, level, face)
    assert (currents(sheet), sheet.play.conditions) == (pools, {})


def test_what_the_doctor_ordered_gives_points_to_share_and_3_on_one_recovery_roll():
    sheet = used("what-the-doctor-ordered", 7)
    assert (sheet.play.recovered, sheet.recovery_bonus.value) == (7, 1 + 3)
    recovery.share(sheet, {"might": 7})
    recovery.rest(sheet, Random(0))
    assert again(sheet).recovery_bonus.value == 1


def test_a_damage_boost_adds_its_level_to_one_roll():
    sheet = used("damage-boost", 10)
    assert planned(sheet, "attack:unarmed").damage.value == 2 + 10
    assert rolled(sheet, "attack:unarmed").play.conditions == {}


@pytest.mark.parametrize(
    ("artifact", "level", "points"),
    [("wand-of-firebolts", 1, 1), ("wand-of-firebolts", 10, 10), ("disintegration-beamer", 9, 18)],
)
def test_an_artifact_s_damage_follows_a_level_beyond_its_die(artifact, level, points):
    assert attack(holding(f"artifact:{artifact}", level), artifact).damage.value == points


@pytest.mark.parametrize(
    ("cypher", "level", "hours"),
    [("wolfsbane-potion", 4, 48), ("horrific-face", 6, 12 * 24), ("sympathy-slug", 3, 3)],
)
def test_a_cypher_s_duration_can_be_read(cypher, level, hours):
    assert minutes(used(cypher, level).play.conditions["c"].duration) == hours * 60

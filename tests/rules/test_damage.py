from random import Random

import pytest

from rules.errors import Refusal
from rules.play import damage, recovery, things
from rules.play.state import Condition
from rules.sheet.model import Track
from tests.helpers import again, carrying, currents, has, plain

ARMOR_2 = {"stat": "armor", "add": 2}


def hit(sheet, amount, kind="might", *switched):
    damage.take(sheet, amount, kind, switched)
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
        recovery.rest(sheet, Random(0))


def test_putting_on_armor_takes_off_the_other_suit():
    sheet = plain(play=carrying("heavy armor", "light armor"))
    things.put_to_use(sheet, "1", on=True)
    assert (again(sheet).armor.value, again(sheet).armor_cost.value) == (1, 1)

from rules.play import damage, tasks, using
from tests.helpers import again, has, maximums, plain

EFFORT_2 = {"stat": "effort", "add": 1}


def use(sheet, ability, **attempt):
    using.use(sheet, tasks.plan(sheet, tasks.Attempt(task=f"ability:{ability}", **attempt)))
    return again(sheet)


def test_elemental_protection_gives_two_more_armor_a_level_of_effort():
    sheet = plain(*has("elemental-protection"), EFFORT_2, intellect=30)
    for levels, armor in ((0, 5), (2, 9), (1, 7)):
        sheet = use(sheet, "elemental-protection", option_effort=levels)
        assert [special.amount for special in sheet.special_armor] == [armor]


def test_tiny_gives_one_more_speed_a_level_of_effort():
    small = use(plain(*has("shrink", "tiny")), "shrink")
    assert maximums(small)[1] == 10 + 4
    assert maximums(use(small, "tiny", option_effort=1, stat="might"))[1] == 10 + 4 + 5 + 1


def test_a_state_ends_with_the_one_that_holds_it():
    tiny = use(use(plain(*has("shrink", "tiny")), "shrink"), "tiny")
    using.switch(tiny, "shrink", on=False)
    grown = again(tiny)
    damage.settle(tiny, grown)
    assert maximums(use(again(grown), "shrink"))[1] == 10 + 4

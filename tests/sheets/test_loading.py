"""What is remembered between requests never passes from one character to another."""

from tests.helpers import maximums, now


def test_characters_of_one_build_share_no_starting_gear(owner):
    first, second = owner.character(), owner.character()
    knife = next(item for item in now(first).items if item.name == "Combat knife")
    owner.do(first, "count_item", id=knife.id, change=2)
    owner.do(second, "change_xp", change=1)
    held = [next(i.quantity for i in now(c).items if i.id == knife.id) for c in (first, second)]
    assert held == [3, 1]


def test_a_condition_leaves_no_trace_on_another_character_of_the_same_build(owner):
    first, second = owner.character(), owner.character()
    owner.do(first, "add_condition", label="Boost", target="pool.might", amount=5)
    owner.do(second, "change_xp", change=1)
    assert (maximums(now(first))[0], maximums(now(second))[0]) == (22, 17)

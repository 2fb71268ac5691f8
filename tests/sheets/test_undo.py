"""Undo on one character."""

from random import Random

import pytest

from rules.build.record import Build
from rules.play.state import MOST_ITEMS
from tests.helpers import currents, now, page, random_build


def test_undo_names_the_later_change_in_its_way(owner, ray):
    owner.do(ray, "take_damage", amount=3)
    first = ray.events.latest("id")
    owner.do(ray, "change_pool", pool="speed", change=-1)
    owner.do(ray, "change_pool", pool="might", change=-1)
    second = ray.events.latest("id")
    assert "“Spent 1 Might”" in owner.do(ray, "undo_event", id=first.id, status=422).text
    for event in (second, first):
        owner.do(ray, "undo_event", id=event.id)
    assert currents(now(ray)) == (17, 12, 8)
    assert "already undone" in owner.do(ray, "undo_event", id=first.id, status=422).text


def any_move(sheet, rng):
    item, ability = rng.choice(sheet.items).id, rng.choice(sheet.abilities).id
    return rng.choice(
        [
            (
                "take_damage",
                {
                    "amount": rng.randint(1, 14),
                    "harm": rng.choice(("ordinary", "lasting", "permanent")),
                },
            ),
            ("roll", {"task": f"attack:{rng.choice(sheet.attacks).id}", "effort": 1}),
            ("use", {"task": f"ability:{ability}"}),
            ("drop_item", {"id": item}),
            ("use_cypher", {"id": sheet.cyphers[0].id if sheet.cyphers else "none"}),
            ("add_random", {"kind": "artifact"}),
            ("change_xp", {"change": 2}),
            ("adjust", {"target": "pool.might", "amount": -2, "reason": "Curse"}),
            ("reach_in_arc", {"id": "first", "part": "step"}),
            *((op, {}) for op in ("rest", "reroll", "new_day")),
        ]
    )


@pytest.mark.parametrize("seed", range(4))
def test_undoing_everything_restores_the_character(owner, seed):
    rng, character = Random(seed), owner.character(random_build(seed, 3)[0])
    before = now(character)
    for _ in range(15):
        op, fields = any_move(now(character), rng)
        assert owner.do(character, op, status=None, **fields).status_code in (200, 409, 422)
    for event in list(character.events.exclude(changes="").order_by("-id")):
        owner.do(character, "undo_event", id=event.id)
    assert (now(character).build, now(character).play) == (before.build, before.play)


def test_undoing_a_choice_that_has_been_played_with_asks_first(owner, ray):
    owner.do(f"/c/{ray.id}/build/type/", "pick", slot="type", value="explorer")
    chose = ray.events.latest("id")
    owner.do(ray, "change_xp", change=1)
    owner.do(ray, "undo_event", id=chose.id, status=409)
    owner.do(ray, "undo_event", id=chose.id, confirmed=1)
    assert now(ray).type.name == "Warrior"


def test_the_end_of_enlarge_says_what_it_takes_back(owner, ray):
    owner.do(ray, "add_entry", entry="ability:enlarge")
    owner.do(ray, "switch", id="enlarge", on=1)
    owner.do(ray, "change_pool", pool="might", change=-18)
    assert "That took back 3 Might and 1 Speed" in owner.do(ray, "switch", id="enlarge").text


def test_undoing_the_reroll_that_started_a_state_ends_it(owner, ray):
    owner.do(ray, "add_entry", entry="ability:wild-vitality")
    owner.do(ray, "change_xp", change=1)
    owner.do(ray, "roll", task="ability:wild-vitality", difficulty=2, die=5)
    assert "If it works" not in page(owner, ray, panel="result")
    owner.do(ray, "reroll", die=6)
    assert "wild-vitality" in now(ray).play.states
    owner.do(ray, "undo_event", id=ray.events.latest("id").id)
    assert not now(ray).play.states


def test_undoing_a_state_ends_those_inside_it(owner, ray):
    for id in ("shrink", "tiny"):
        owner.do(ray, "add_entry", entry=f"ability:{id}")
    owner.do(ray, "switch", id="shrink", on=1)
    shrank = ray.events.latest("id")
    owner.do(ray, "switch", id="tiny", on=1)
    owner.do(ray, "undo_event", id=shrank.id)
    assert not now(ray).play.states
    owner.do(ray, "switch", id="shrink", on=1)
    assert now(ray).pools["speed"].maximum.value == 13 + 4


def test_undoing_an_ability_ends_its_state(owner, ray):
    owner.do(ray, "add_entry", entry="ability:enlarge")
    added = ray.events.latest("id")
    owner.do(ray, "switch", id="enlarge", on=1)
    owner.do(ray, "undo_event", id=added.id, confirmed=1)
    owner.do(ray, "add_entry", entry="ability:enlarge")
    assert now(ray).pools["might"].maximum.value == 17


def test_a_state_ends_when_its_thing_is_put_away_and_undo_brings_it_back(owner, ray):
    owner.do(ray, "add_item", entry="artifact:red-haze-implant")
    owner.do(ray, "switch", id="red-haze-implant", on=1)
    owner.do(ray, "put_to_use", id=now(ray).artifacts[0].id)
    assert not now(ray).play.states
    owner.do(ray, "undo_event", id=ray.events.latest("id").id)
    assert "red-haze-implant" in now(ray).play.states


def test_undo_does_not_reach_a_character_that_has_gone_its_own_way(owner, stranger, gm):
    party = gm.party()
    giver = owner.character(party=party, items={"rope": {"id": "rope", "name": "Silk rope"}})
    taker = stranger.character(party=party)
    owner.do(giver, "hand_over", id="rope", to=taker.id)
    given = giver.events.latest("id")
    owner.do(giver, "leave_party")
    stranger.do(taker, "leave_party")
    assert "no longer in a party" in owner.do(giver, "undo_event", 422, id=given.id).text
    assert "Silk rope" in [item.name for item in now(taker).items]


def test_undo_past_the_limit_of_items_is_refused(owner):
    items = {str(n): {"id": str(n), "name": f"Pebble {n}"} for n in range(MOST_ITEMS)}
    ray = owner.character(Build(), items=items)
    owner.do(ray, "drop_item", id="0")
    dropped = ray.events.latest("id")
    owner.do(ray, "add_typed", name="Feather")
    assert "at most 500" in owner.do(ray, "undo_event", 422, id=dropped.id).text

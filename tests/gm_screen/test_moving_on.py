"""What the next round and the end of an encounter clear, and Undo once things have moved on."""

import pytest

from tests.helpers import now, only, page


def gm_does(t, op, **fields):
    """Returns the id to undo it by."""
    t.gm.do(t.party, op, **fields)
    return t.party.events.latest("id").id


@pytest.fixture
def guard(t):
    t.gm.do(t.party, "add_foe", name="Guard", level=3)
    t.gm.do(t.party, "call_initiative")
    return only(t.table().foes)


def test_the_end_of_a_fight_ends_what_is_brief_and_one_undo_restores_it(t, guard):
    t.ann.do(t.hers, "add_entry", entry="ability:fury")  # one minute
    t.ann.do(t.hers, "switch", id="fury", on=1)
    lasting = ["ten minutes", "until your next recovery roll"]
    for duration in ("one round", "until the fight ends", *lasting):
        t.ann.do(t.hers, "add_condition", label="Shaken", duration=duration)
    before, table, his_lines = now(t.hers).play, t.table(), t.his.events.count()
    ended = gm_does(t, "end_encounter", confirmed=1)
    play = now(t.hers).play
    assert "fury" not in play.states
    assert [condition.duration for condition in play.conditions.values()] == lasting
    said = t.hers.events.latest("id")
    assert "Fury" in said.text and t.his.events.count() == his_lines
    t.ann.do(t.hers, "undo_event", 403, id=said.id)
    t.gm.do(t.party, "undo_event", id=ended)
    assert (now(t.hers).play, t.table()) == (before, table)


def test_a_missed_detonation_still_deals_2(t, guard):
    t.gm.do(t.party, "give_entry", who=t.hers.id, entry="cypher:detonation")
    t.ann.do(t.hers, "use_cypher", id=now(t.hers).cyphers[-1].id)
    blast = only(attack for attack in now(t.hers).attacks if attack.name == "Detonation")
    t.ann.do(t.hers, "roll", task=f"attack:{blast.id}", die=2)
    assert "Graze Guard for 2" in page(t.gm, t.party)
    t.gm.do(t.party, "apply_hit", id=only(t.table().hits), foe=guard)
    assert t.table().foes[guard].health == 9 - 2


def test_finished_cards_clear_as_rounds_pass(t, guard):
    t.gm.do(t.party, "foe_attacks", id=guard, who=t.hers.id, difficulty=3, damage=3)
    t.ann.do(t.hers, "roll", task="skill:speed defense", call=only(t.table().calls), die=15)
    t.gm.do(t.party, "foe_attacks", id=guard, who=t.his.id, difficulty=3, damage=3)
    t.ann.do(t.hers, "roll", task="attack:combat-knife", die=15)
    t.bob.do(t.his, "roll", task="attack:combat-knife", die=1)
    t.gm.do(t.party, "next_round")
    table = t.table()
    assert (only(table.calls.values()).waiting, table.free_intrusions) == ([t.his.id], [])
    assert only(table.hits.values()).name.startswith("Asha")
    t.gm.do(t.party, "next_round")
    assert (len(t.table().calls), t.table().hits) == (1, {})


@pytest.mark.parametrize("op", ["end_encounter", "remove_foe"])
def test_undo_never_makes_two_foes_of_one_name(t, guard, op):
    gone = gm_does(t, op, id=guard, confirmed=1)
    t.gm.do(t.party, "add_foe", name="Guard", level=1)
    assert "now called Guard" in t.gm.do(t.party, "undo_event", 422, id=gone).text


def test_undo_asks_nothing_of_someone_who_has_left(t):
    t.gm.do(t.party, "call_for_roll", who=t.both, task="Perception")
    t.gm.do(t.party, "intrude", who=t.his.id)
    closed = gm_does(t, "close_call", id=only(t.table().calls))
    withdrawn = gm_does(t, "withdraw_intrusion", id=only(t.table().intrusions))
    t.gm.do(t.party, "remove_member", id=t.his.id, confirmed=1)
    t.gm.do(t.party, "undo_event", 422, id=withdrawn)
    t.gm.do(t.party, "undo_event", id=closed)
    assert (only(t.table().calls.values()).waiting, t.table().intrusions) == ([t.hers.id], {})


def test_a_hit_is_not_offered_again_once_its_roll_is_undone(t, guard):
    t.ann.do(t.hers, "roll", task="attack:combat-knife", die=15)
    dealt = gm_does(t, "apply_hit", id=only(t.table().hits), foe=guard)
    t.ann.do(t.hers, "undo_event", id=t.hers.events.latest("id").id)
    t.gm.do(t.party, "undo_event", id=dealt)
    assert (t.table().foes[guard].health, t.table().hits) == (9, {})


def test_nothing_of_an_earlier_encounter_is_undone_in_a_later_one(t, guard):
    earlier = gm_does(t, "next_round"), gm_does(t, "remove_foe", id=guard)
    for op in ("end_encounter", "call_initiative", "next_round"):
        t.gm.do(t.party, op)
    for id in earlier:
        assert "has ended since" in t.gm.do(t.party, "undo_event", 422, id=id).text

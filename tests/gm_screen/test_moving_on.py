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


def stab(t, die):
    """A medium weapon's 4 damage, and 1 each for Combat Prowess and Weapon Master."""
    t.ann.do(t.hers, "roll", task="attack:combat-knife", die=die)
    return only(t.table().hits)


def reroll(t, die):
    t.ann.do(t.hers, "reroll", die=die)
    return t.hers.events.latest("id").id


def offered(t):
    hit = only(t.table().hits.values())
    return hit.beats, hit.damage


@pytest.mark.parametrize("op", ["apply_hit", "dismiss_hit", "end_encounter"])
def test_a_hit_comes_back_as_it_was_rerolled_meanwhile(t, guard, op):
    gone = gm_does(t, op, id=stab(t, 9), foe=guard, confirmed=1)
    reroll(t, 18)
    assert t.table().hits == {}
    t.ann.do(t.hers, "roll", task="stat:might", die=3)
    t.gm.do(t.party, "undo_event", id=gone)
    assert offered(t) == (6, 6 + 2)


def test_a_hit_that_came_back_follows_the_undoing_of_its_reroll(t, guard):
    dealt = gm_does(t, "apply_hit", id=stab(t, 9), foe=guard)
    rerolled = reroll(t, 18)
    t.gm.do(t.party, "undo_event", id=dealt)
    t.ann.do(t.hers, "undo_event", id=rerolled)
    assert offered(t) == (3, 6)


def test_a_hit_comes_back_without_a_reroll_that_was_undone_meanwhile(t, guard):
    hit, rerolled = stab(t, 9), reroll(t, 18)
    dealt = gm_does(t, "apply_hit", id=hit, foe=guard)
    t.ann.do(t.hers, "undo_event", id=rerolled)
    t.gm.do(t.party, "undo_event", id=dealt)
    assert offered(t) == (3, 6)


def test_a_blast_follows_a_reroll_and_strikes_each_foe_once(t, guard):
    t.ann.do(t.hers, "add_entry", entry="ability:resonant-quake")  # 8 damage to an area
    t.ann.do(t.hers, "roll", task="attack:resonant-quake", die=9)
    hit = only(t.table().hits)
    dealt = gm_does(t, "apply_hit", id=hit, foe=guard)
    reroll(t, 17)
    assert offered(t) == (5, 8 + 1)
    t.gm.do(t.party, "apply_hit", 422, id=hit, foe=guard)
    t.gm.do(t.party, "undo_event", id=dealt)
    t.gm.do(t.party, "apply_hit", id=hit, foe=guard)
    assert t.table().foes[guard].health == 0


def dodge(t, guard, die):
    t.gm.do(t.party, "foe_attacks", id=guard, who=t.hers.id, difficulty=5, damage=3)
    call = only(t.table().calls)
    t.ann.do(t.hers, "roll", task="skill:speed defense", call=call, die=die)
    return call


def test_a_call_comes_back_with_its_answer_as_rerolled_meanwhile(t, guard):
    call = dodge(t, guard, 2)
    closed = gm_does(t, "close_call", id=call, confirmed=1)
    reroll(t, 15)
    t.gm.do(t.party, "undo_event", id=closed)
    assert t.table().calls[call].succeeded(t.hers.id)


def test_an_undone_blow_is_offered_again_after_a_reroll_that_also_failed(t, guard):
    call = dodge(t, guard, 2)
    t.ann.do(t.hers, "take_blow", id=call)
    taken = t.hers.events.latest("id").id
    reroll(t, 4)
    t.ann.do(t.hers, "undo_event", id=taken)
    assert t.table().calls[call].hurts(t.hers.id)


def test_the_table_forgets_whoever_leaves(t, guard):
    t.gm.do(t.party, "intrude", who=t.hers.id)
    t.ann.do(t.hers, "roll", task="skill:initiative", call="initiative", die=9)
    call = dodge(t, guard, 1)
    t.ann.do(t.hers, "take_blow", id=call)
    t.gm.do(t.party, "call_for_roll", who=t.both, task="Perception")
    t.ann.do(t.hers, "leave_party")
    assert t.hers.id not in t.table().model_dump_json()
    assert t.table().initiative.waiting == [t.his.id]


def test_a_new_day_ends_the_fight_and_one_undo_restores_it(t):
    t.gm.do(t.party, "add_foe", name="Troll", level=6)
    t.gm.do(t.party, "set_aside", name="The bridge")
    t.gm.do(t.party, "add_foe", name="Guard", level=3)
    t.gm.do(t.party, "call_initiative")
    t.ann.do(t.hers, "roll", task="skill:initiative", call="initiative", die=15)
    t.ann.do(t.hers, "add_entry", entry="ability:fury")
    t.ann.do(t.hers, "switch", id="fury", on=1)
    before = (now(t.hers).play, now(t.his).play, t.table())
    assert "also ends the encounter" in page(t.gm, t.party, panel="day")

    assert "A new day ended the encounter" in t.gm.do(t.party, "new_day", who="everyone").text
    table, play = t.table(), now(t.hers).play
    assert (table.round, table.initiative, table.foes) == (0, None, {})
    assert (list(table.prepared), play.day, play.states) == (["The bridge"], 2, {})
    assert "Round 1." not in page(t.bob, t.his)

    t.gm.do(t.party, "undo_event", id=t.his.events.latest("id").id)
    assert (now(t.hers).play, now(t.his).play, t.table()) == before
    assert "Round 1." in page(t.bob, t.his)


def test_a_new_day_leaves_foes_that_are_only_being_prepared(t):
    t.gm.do(t.party, "add_foe", name="Guard", level=3)
    assert "also ends the encounter" not in page(t.gm, t.party, panel="day")
    t.gm.do(t.party, "new_day", who="everyone")
    assert only(t.table().foes.values()).name == "Guard"

"""Undo on a character also puts the GM's table back."""

from tests.helpers import currents, now, only, page


def undo_last(t):
    t.ann.do(t.hers, "undo_event", id=t.hers.events.latest("id").id)


def test_an_undone_reroll_leaves_the_first_roll_on_the_table(t):
    t.gm.do(t.party, "add_creature", entry="orc")
    t.ann.do(t.hers, "roll", task="attack:unarmed", die=1)
    t.ann.do(t.hers, "reroll", die=19)
    undo_last(t)
    hit = only(t.table().hits.values())
    assert (hit.beats, t.table().free_intrusions) == (
        1,
        [t.hers.id],
    )  # a 1, eased as a light weapon


def test_an_undone_refusal_asks_the_intrusion_again(t):
    t.gm.do(t.party, "intrude", who=t.hers.id, text="The rope frays")
    t.ann.do(t.hers, "answer_intrusion", id=only(t.table().intrusions))
    undo_last(t)
    assert (now(t.hers).play.xp, "The rope frays" in page(t.ann, t.hers)) == (1, True)


def test_an_undone_blow_is_offered_again(t):
    t.gm.do(t.party, "add_creature", entry="orc")
    t.gm.do(t.party, "foe_attacks", who=t.hers.id, id=only(t.table().foes), difficulty=9, damage=4)
    call = only(t.table().calls)
    t.ann.do(t.hers, "roll", task="skill:speed defense", call=call, die=2)
    t.ann.do(t.hers, "take_blow", id=call)
    undo_last(t)
    assert (currents(now(t.hers))[0], t.table().calls[call].hurts(t.hers.id)) == (17, True)


def attack_both(t):
    t.gm.do(t.party, "add_foe", name="Spider", level=3)
    t.gm.do(t.party, "foe_attacks", who=t.both, id=only(t.table().foes), difficulty=9, damage=4)
    return only(t.table().calls)


def test_undoing_one_answer_leaves_a_later_player_s_alone(t):
    call = attack_both(t)
    for player, character in ((t.ann, t.hers), (t.bob, t.his)):
        player.do(character, "roll", task="skill:speed defense", call=call, die=2)
    rolled = t.hers.events.latest("id")
    t.ann.do(t.hers, "take_blow", id=call)
    t.bob.do(t.his, "take_blow", id=call)
    undo_last(t)
    assert [t.table().calls[call].hurts(id) for id in t.both] == [True, False]
    t.ann.do(t.hers, "undo_event", id=rolled.id)
    asked = t.table().calls[call]
    assert (asked.waiting, list(asked.answers)) == ([t.hers.id], [t.his.id])


def test_an_undone_new_day_asks_for_the_defenses_again(t):
    call = attack_both(t)
    assert f"call-{call}" not in t.gm.do(t.party, "new_day", who="everyone").text
    t.gm.do(t.party, "undo_event", id=t.hers.events.latest("id").id)
    assert (t.table().calls[call].waiting, now(t.hers).play.day) == (t.both, 1)


def test_only_the_gm_takes_back_an_intrusion(t):
    t.gm.do(t.party, "intrude", who=t.hers.id)
    offered = t.hers.events.latest("id").id
    t.ann.do(t.hers, "undo_event", 403, id=offered)
    assert t.table().intrusions
    t.gm.do(t.party, "undo_event", id=offered)
    assert not t.table().intrusions


def test_a_refused_undo_tells_a_player_nothing_of_the_gm_s_log(t):
    call = attack_both(t)
    t.ann.do(t.hers, "skip_call", id=call)
    skipped = t.hers.events.latest("id").id
    t.gm.do(t.party, "close_call", id=call)
    assert "Withdrew" not in t.ann.do(t.hers, "undo_event", 422, id=skipped).text
    assert not t.table().calls


def test_going_away_offers_no_undo_of_half_of_it(t):
    attack_both(t)
    t.gm.do(t.party, "set_away", id=t.hers.id, on=1)
    t.gm.do(t.party, "undo_event", 422, id=t.hers.events.latest("id").id)

"""A player's Undo also puts the GM's table back."""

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

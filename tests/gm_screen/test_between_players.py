"""What one member of a party can do for another."""

from tests.helpers import currents, now


def test_a_player_heals_helps_and_pays_for_an_ally_s_reroll(t):
    t.bob.do(t.his, "take_damage", amount=5)
    t.ann.do(t.hers, "heal_ally", to=t.his.id, pool="might", points=9)
    t.ann.do(t.hers, "help_ally", to=t.his.id, trained=1)
    steps = []
    for _ in range(2):
        t.bob.do(t.his, "roll", task="stat:might", die=3)
        steps.append(now(t.his).play.roll.steps)
    t.ann.do(t.hers, "pay_for_reroll", to=t.his.id)
    assert (currents(now(t.his))[0], steps) == (17, [2, 0])
    assert (now(t.hers).play.xp, len(now(t.his).play.roll.dice)) == (0, 2)


def test_nothing_passes_to_a_character_outside_the_party(t, stranger):
    outsider = stranger.character()
    t.ann.do(t.hers, "help_ally", to=outsider.id, status=422)
    t.gm.do(t.party, "award_xp", who=outsider.id, change=1, status=422)
    assert now(outsider).play == now(stranger.character()).play


def test_a_lent_character_can_be_played_but_not_kept(t):
    t.bob.do(t.hers, "change_xp", change=1, status=404)
    t.ann.do(t.hers, "lend", to=t.his.id)
    t.bob.do(t.hers, "change_xp", change=1)
    t.bob.do(t.hers, "copy", status=403)
    assert t.hers.events.latest("id").by == "Bram"
    t.gm.do(t.party, "remove_member", id=t.his.id, confirmed=1)
    t.bob.do(t.hers, "change_xp", change=1, status=404)

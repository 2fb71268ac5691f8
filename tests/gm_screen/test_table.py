import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from effortless.watching import with_watching
from gm_screen.table import PANELS
from parties.models import Party
from tests.helpers import build_of, currents, now, only, page, random_build


def test_the_overview_takes_as_many_queries_for_20_as_for_2(t):
    def queries(visitor):
        with CaptureQueriesContext(connection) as made:
            assert "Asha" in page(visitor, t.party)
        return len(made)

    few = queries(t.gm), queries(t.ann)
    for seed in range(18):
        t.bob.character(random_build(seed)[0], t.party)
    assert (queries(t.gm), queries(t.ann)) == few
    assert max(few) <= 5


def test_a_card_follows_the_house_rules_though_its_character_is_as_it_was(gm, owner):
    party, unskilled = gm.party(), {"skill": "might defense", "rank": "inability"}
    owner.character(build_of(type="warrior", effects=[unskilled, unskilled]), party)
    assert "hindered 2" not in page(gm, party)
    Party.objects.update(rules='{"inabilities_stack": true}')
    assert "hindered 2" in page(gm, party)


def test_every_panel_opens(t):
    t.gm.do(t.party, "add_creature", entry="orc")
    foe = only(t.table().foes)
    ids = {"foe": foe, "attack": foe, "member": t.hers.id}
    for panel in PANELS:
        assert "<dialog" in page(t.gm, t.party, panel=panel, id=ids.get(panel, ""), q="fire")


def test_players_see_who_did_what_and_one_undo_reverses_all(t):
    t.gm.do(t.party, "award_xp", who=t.both, change=2, note="The vault")
    assert "Gained 2 XP: The vault <small>(by GM)" in page(t.bob, t.his)
    event = t.his.events.latest("id")
    t.bob.do(t.his, "undo_event", id=event.id, status=403)
    t.gm.do(t.party, "undo_event", id=event.id)
    assert (now(t.hers).play.xp, now(t.his).play.xp) == (1, 0)


def test_an_adjustment_carries_its_author_and_reason(t):
    t.gm.do(t.party, "adjust", who=t.hers.id, target="armor", amount=1, reason="Blessed")
    assert now(t.hers).armor.parts == (("Blessed", 1),)
    assert only(now(t.hers).build.additions.values()).author == "GM"


def test_members_marked_away_are_left_out_of_all(t):
    t.gm.do(t.party, "set_away", id=t.his.id, on=1)
    assert re.findall(r'name="who" value="([^"]+)" checked', page(t.gm, t.party, panel="xp")) == [
        t.hers.id
    ]


def test_refusing_an_intrusion_costs_1_xp_and_needs_it(t):
    t.gm.do(t.party, "intrude", who=t.both)
    ids = {intrusion.character: id for id, intrusion in t.table().intrusions.items()}
    t.bob.do(t.his, "answer_intrusion", id=ids[t.hers.id], accept=1, to=t.hers.id, status=422)
    t.bob.do(t.his, "answer_intrusion", id=ids[t.his.id], status=422)
    t.bob.do(t.his, "answer_intrusion", id=ids[t.his.id], accept=1, status=422)
    t.ann.do(t.hers, "answer_intrusion", id=ids[t.hers.id])
    assert (now(t.hers).play.xp, list(t.table().intrusions)) == (0, [ids[t.his.id]])


def test_a_group_intrusion_gives_1_each(t):
    t.gm.do(t.party, "intrude", who=t.both, group=1)
    assert (now(t.hers).play.xp, now(t.his).play.xp, t.table().intrusions) == (2, 1, {})


def test_a_natural_1_is_flagged_and_horror_mode_widens_it(t):
    def flagged(die):
        t.bob.do(t.his, "roll", task="stat:might", die=die)
        return "rolled a free GM intrusion" in page(t.gm, t.party)

    assert (flagged(1), flagged(3)) == (True, False)
    t.gm.do(t.party, "set_intrusion_range", highest=3)
    assert (flagged(3), flagged(4), now(t.his).play.xp) == (True, False, 0)


def test_a_called_roll_uses_the_gm_s_difficulty(t):
    t.gm.do(t.party, "call_for_roll", who=t.both, task="Perception", difficulty=4)
    call = only(t.table().calls)
    t.ann.do(t.hers, "roll", task="skill:perception", call=call, difficulty=1, die=11)
    t.ann.do(t.hers, "roll", task="skill:perception", call=call, die=20, status=422)
    assert (t.table().calls[call].succeeded(t.hers.id), t.table().calls[call].waiting) == (
        False,
        [t.his.id],
    )
    t.ann.do(t.hers, "reroll", die=12)
    assert t.table().calls[call].succeeded(t.hers.id)


@pytest.mark.parametrize(("task", "skill"), [("pick locks", "Lockpicking"), ("sing", "Singing")])
def test_who_can_do_it(t, task, skill):
    t.bob.do(t.his, "add_skill", name=skill)
    grid = t.gm.get(f"/p/{t.party.id}/roster/", {"q": f"who can {task}?"}).text
    assert re.findall(r'<th scope="row">([^<]+)', grid) == [skill]


def test_loot_from_a_genre_s_table_has_its_form_or_quirk(t):
    t.gm.do(t.party, "set_rules", packs="fairy-tale")
    t.gm.do(t.party, "give_random", who=t.hers.id, table="fairy-tale-artifacts")
    t.gm.do(t.party, "give_entry", who=t.hers.id, entry="cypher:adhesion")
    assert "Quirk: " in now(t.hers).artifacts[0].text
    assert now(t.hers).cyphers[-1].text.startswith("Form: ")


@pytest.mark.parametrize("subject", ["party", "hers"])
def test_a_poll_says_only_changed_or_unchanged(t, subject):
    def poll(url):
        statuses = []
        body = with_watching(None)({"PATH_INFO": url}, lambda status, _: statuses.append(status))
        assert b"".join(body) == b""
        return int(statuses[0][:3])

    watched = getattr(t, subject)
    watched.refresh_from_db()
    url = watched.watch_url
    assert poll(url) == 204
    t.gm.do(t.party, "intrude", who=t.hers.id)
    assert poll(url) == 200
    t.gm.do(t.party, "remove_member", id=t.hers.id, confirmed=1)
    watched.refresh_from_db()
    assert poll(f"{url.rpartition('/')[0]}/{watched.version}") == 200


def test_everyone_means_those_at_the_table(t):
    t.gm.do(t.party, "call_for_roll", who=t.both, task="Perception")
    t.gm.do(t.party, "set_away", id=t.his.id, on=1)
    t.gm.do(t.party, "deal_damage", who="everyone", amount=2)
    assert (currents(now(t.hers))[0], currents(now(t.his))[0]) == (15, 17)
    assert only(t.table().calls.values()).waiting == [t.hers.id]


def test_money_is_paid_to_each(t):
    before = now(t.hers).money
    t.gm.do(t.party, "give_money", who=t.both, amount=50)
    assert (now(t.hers).money, now(t.his).money) == (before + 50, before + 50)

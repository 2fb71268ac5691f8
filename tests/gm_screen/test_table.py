import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from effortless.watching import with_watching
from gm_screen.table import PANELS
from sheets.formats.exports import FORMATS
from sheets.models import Character
from tests.compendium.homebrew import imported
from tests.helpers import currents, now, random_build


def page(visitor, subject, **query):
    return visitor.get(subject.get_absolute_url(), query).text


def only(things):
    (one,) = things
    return one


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


def test_a_failed_defense_offers_the_damage_once(t):
    t.gm.do(t.party, "add_foe", name="Guard", level=3)
    t.gm.do(t.party, "foe_attacks", id=only(t.table().foes), who=t.both, difficulty=3, damage=4)
    call = only(t.table().calls)
    t.ann.do(t.hers, "roll", task="skill:speed defense", call=call, die=5)
    t.bob.do(t.his, "roll", task="skill:speed defense", call=call, die=6)
    t.bob.do(t.his, "take_blow", id=call, status=422)
    t.ann.do(t.hers, "take_blow", id=call)
    t.ann.do(t.hers, "take_blow", id=call, status=422)
    assert (currents(now(t.hers))[0], currents(now(t.his))[0]) == (13, 17)


def test_a_hit_is_offered_against_a_bigger_orc(t):
    t.gm.do(t.party, "add_creature", entry="orc", bigger=1)
    id, orc = only(t.table().foes.items())
    assert (orc.level, orc.health, orc.damage, orc.armor) == (3, 10, 5, 2)
    t.ann.do(t.hers, "roll", task="attack:combat-knife", die=9)
    hit = only(t.table().hits)
    t.gm.do(t.party, "apply_hit", id=hit, foe=id)
    t.gm.do(t.party, "apply_hit", id=hit, foe=id, status=422)
    t.ann.do(t.hers, "reroll", die=20)
    assert (t.table().foes[id].health, t.table().hits) == (6, {})


def test_between_players(t):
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


@pytest.mark.parametrize(("task", "skill"), [("pick locks", "Lockpicking"), ("sing", "Singing")])
def test_who_can_do_it(t, task, skill):
    t.bob.do(t.his, "add_skill", name=skill)
    grid = t.gm.get(f"/p/{t.party.id}/roster/", {"q": f"who can {task}?"}).text
    assert re.findall(r'<th scope="row">([^<]+)', grid) == [skill]


def test_secrets_never_reach_a_player(t):
    gm, party = t.gm, t.party
    gm.do(f"/p/{party.id}/setup/", "set_sight", players_see="sheets")
    for about in ("", t.hers.id):
        gm.do(party, "edit_notes", about=about, version="0", text="Traitor")
    gm.do(party, "add_foe", name="Warden", level=2)
    foe = only(t.table().foes)
    gm.do(party, "edit_foe", id=foe, name="Warden", level=2, most_health=86421, armor=0, damage=1)
    gm.do(party, "change_health", id=foe, change=-1)
    gm.do(party, "foe_attacks", id=foe, who=t.both, difficulty=13, hidden=1)
    gm.do(party, "give_entry", who=t.hers.id, entry="cypher:catholicon", unidentified=1)
    call, cypher = only(t.table().calls), now(t.hers).cyphers[-1]
    seen = [page(t.ann, t.hers, panel="roll", task="skill:speed defense", call=call)]
    assert 'value="13" selected' not in seen[0]
    seen.append(t.ann.do(t.hers, "roll", task="skill:speed defense", call=call, die=9).text)
    seen.append(t.ann.do(t.hers, "use_cypher", id=cypher.id, status=422).text)
    seen += [
        page(t.ann, t.hers, panel=panel, id=cypher.id) for panel in ("history", "item", "result")
    ]
    seen += [page(t.ann, party, panel="member", id=t.hers.id), page(t.bob, t.hers)]
    seen += [t.ann.get(f"/c/{t.hers.id}/export/{name}").text for name in FORMATS if name != "pdf"]
    stored = Character.objects.get(id=t.hers.id)  # all that a PDF is made from
    for secret in ("Traitor", "8642", "difficulty 13", "Catholicon", "catholicon"):
        assert secret not in "".join(seen) + stored.play + stored.build
    t.ann.do(t.hers, "hand_over", id=cypher.id, to=t.his.id)
    gm.do(party, "reveal", id=t.his.id, item=now(t.his).cyphers[-1].id)
    assert now(t.his).cyphers[-1].name == "Catholicon"


def test_players_see_only_names_if_the_gm_says_so(t):
    t.bob.do(t.his, "take_damage", amount=6)
    assert "<b>11</b>/17" in page(t.ann, t.party)
    t.gm.do(t.party, "set_sight", players_see="names")
    seen = page(t.ann, t.party)
    assert "Bram" in seen and "<b>11</b>" not in seen and "damage" not in seen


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


def test_any_kind_of_thing_can_be_unidentified(t):
    secret = {"name": "Ring of Betrayal", "text": "Cursed", "unidentified": 1}
    for kind in ("item", "medium bladed"):
        t.gm.do(t.party, "give_typed", who=t.hers.id, kind=kind, **secret)
    assert "Betrayal" not in page(t.ann, t.hers) + page(t.bob, t.party)
    t.gm.do(t.party, "reveal", id=t.hers.id, item=now(t.hers).items[-1].id)
    assert "Ring of Betrayal" in [attack.name for attack in now(t.hers).attacks]


def test_homebrew_creatures_are_for_gms_alone(t):
    pack = imported(t.gm)
    t.gm.do(t.party, "set_rules", packs=pack.id)
    hare = f"/compendium/creature/{pack.id}-moon-hare/"
    assert (t.gm.get(hare).status_code, t.ann.get(hare).status_code) == (200, 404)
    t.ann.party(packs=[pack.id])  # naming the pack in a party of her own unlocks nothing
    found = t.ann.get("/compendium/", {"q": "moon"}).text
    assert "Moon Skin" in found and "Moon Hare" not in found
    assert t.ann.post(hare + "copy/").status_code == 404
    about = {"about": f"creature:{pack.id}-moon-hare"}
    assert "Moon Hare" not in t.ann.get(f"/c/{t.hers.id}/build/focus/", about).text


def test_a_dazed_foe_is_a_level_easier_and_a_miss_can_be_overruled(t):
    t.gm.do(t.party, "add_foe", level=5)
    foe = only(t.table().foes)
    t.gm.do(t.party, "mark_foe", id=foe, condition="Dazed")
    for die, anyway in ((12, ""), (9, ""), (9, 1)):
        t.ann.do(t.hers, "roll", task="attack:combat-knife", die=die)
        t.gm.do(t.party, "apply_hit", id=only(t.table().hits), foe=foe, anyway=anyway)
    assert t.table().foes[foe].health == 15 - 6 - 6


def test_a_sheet_tells_the_turn_but_not_the_foes_names(t):
    t.gm.do(t.party, "add_foe", name="Assassin", level=3)
    t.gm.do(t.party, "call_initiative")
    t.ann.do(t.hers, "roll", task="skill:initiative", call="initiative", die=9)
    t.bob.do(t.his, "roll", task="skill:initiative", call="initiative", die=8)
    assert "You act before the foes" in page(t.ann, t.hers)
    assert "You act after the foes" in page(t.bob, t.his)
    assert "Assassin" not in page(t.ann, t.party)
    assert "still standing" in t.gm.do(t.party, "end_encounter", status=409).text


def test_everyone_means_those_at_the_table(t):
    t.gm.do(t.party, "call_for_roll", who=t.both, task="Perception")
    t.gm.do(t.party, "set_away", id=t.his.id, on=1)
    t.gm.do(t.party, "deal_damage", who="everyone", amount=2)
    assert (currents(now(t.hers))[0], currents(now(t.his))[0]) == (15, 17)
    assert only(t.table().calls.values()).waiting == [t.hers.id]


def test_what_one_touch_does_to_several_is_one_line_of_the_log(t):
    t.gm.do(t.party, "award_xp", who=t.both, change=2)
    assert "<b>Asha and Bram</b> · Gained 2 XP" in page(t.ann, t.party)


def test_the_log_pages_back_without_a_gap(t):
    for n in range(30):
        t.gm.do(t.party, "award_xp", who=t.both, change=1, note=f"Deed {n}")
    latest = page(t.ann, t.party)
    earlier = page(t.ann, t.party, before=re.search(r"before=(\d+)", latest)[1])
    assert re.findall(r"Deed (\d+)", latest + earlier) == [str(n) for n in range(29, -1, -1)]
    assert "Latest" in earlier and "Earlier" not in earlier


def test_the_log_says_which_rule_changed(t):
    t.gm.do(t.party, "set_rules", start_tier=3)
    assert "Starting tier: 3 (was 1)" in page(t.gm, t.party)


def test_money_is_paid_to_each(t):
    before = now(t.hers).money
    t.gm.do(t.party, "give_money", who=t.both, amount=50)
    assert (now(t.hers).money, now(t.his).money) == (before + 50, before + 50)

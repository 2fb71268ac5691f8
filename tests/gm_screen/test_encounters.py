import pytest

from gm_screen.encounters import order
from gm_screen.modifications import shifts_of
from rules.content.entries import Creature
from tests.compendium.homebrew import imported
from tests.helpers import currents, now, only, page


def undo_last(t, status=200):
    event = t.party.events.filter(undone=False).exclude(changes="").latest("id")
    return t.gm.do(t.party, "undo_event", status, id=event.id).text


def names(t):
    return [foe.name for foe in t.table().foes.values()]


@pytest.fixture
def fight(t):
    """Three guards in round 1. Asha has attacked, and Bram has still to defend himself."""
    t.gm.do(t.party, "add_foe", name="Guard", level=2, count=3)
    t.gm.do(t.party, "call_initiative")
    t.ann.do(t.hers, "roll", task="skill:initiative", call="initiative", die=9)
    t.ann.do(t.hers, "roll", task="attack:combat-knife", die=9)
    guard = next(iter(t.table().foes))
    t.gm.do(t.party, "foe_attacks", id=guard, who=t.his.id, difficulty=2, damage=2)
    return guard


def test_every_change_to_an_encounter_can_be_undone(t, fight):
    before = t.table()
    edited = {"name": "Captain", "level": 4, "most_health": 12, "armor": 1, "damage": 5}
    for op, fields in [
        ("add_creature", {"entry": "orc", "count": 2}),
        ("change_health", {"id": fight, "change": -1}),
        ("hurt_foe", {"id": fight, "amount": 9}),
        ("apply_hit", {"id": only(before.hits), "foe": fight}),
        ("dismiss_hit", {"id": only(before.hits)}),
        ("mark_foe", {"id": fight, "condition": "Dazed"}),
        ("edit_foe", {"id": fight, **edited}),
        ("remove_foe", {"id": fight}),
        ("foe_attacks", {"id": fight, "who": t.both, "difficulty": 2}),
        ("close_call", {"id": only(before.calls)}),
        ("call_initiative", {}),
        ("next_round", {}),
        ("end_encounter", {"confirmed": 1}),
    ]:
        toast = t.gm.do(t.party, op, **fields).text.partition('class="toast"')[2].partition("</p>")
        assert t.table() != before and "Undo" in toast[0], op
        undo_last(t)
        assert t.table() == before, op
        assert names(t) == ["Guard 1", "Guard 2", "Guard 3"], op


def test_undoing_the_end_asks_the_players_again(t, fight):
    t.gm.do(t.party, "end_encounter", confirmed=1)
    t.his.refresh_from_db()
    seen = t.his.version
    undo_last(t)
    t.his.refresh_from_db()
    assert t.his.version > seen
    assert "Roll Speed defense for the GM" in page(t.bob, t.his)


def test_undo_names_a_later_change_to_the_same_foe(t, fight):
    t.gm.do(t.party, "hurt_foe", id=fight, amount=2)
    first = t.party.events.latest("id")
    t.gm.do(t.party, "hurt_foe", id=fight, amount=1)
    assert "health 4 → 3" in t.gm.do(t.party, "undo_event", 422, id=first.id).text
    undo_last(t)
    t.gm.do(t.party, "hurt_foe", id=list(t.table().foes)[1], amount=1)
    t.gm.do(t.party, "undo_event", id=first.id)
    assert [foe.health for foe in t.table().foes.values()] == [6, 5, 6]


def test_undo_never_drops_a_roll_that_a_player_has_made(t, fight):
    attack = t.party.events.latest("id")
    t.bob.do(t.his, "roll", task="skill:speed defense", call=only(t.table().calls), die=1)
    t.gm.do(t.party, "undo_event", 422, id=attack.id)
    assert only(t.table().calls.values()).hurts(t.his.id)


def test_a_player_can_neither_undo_nor_read_a_change_to_a_foe(t, fight):
    t.gm.do(t.party, "hurt_foe", id=fight, amount=2)
    id = t.party.events.latest("id").id
    t.ann.do(t.hers, "undo_event", 422, id=id)
    t.ann.do(t.party, "undo_event", 404, id=id)
    undo_last(t)
    assert "health" not in page(t.ann, t.party)


def test_armor_stops_typed_damage_unless_it_is_ignored(t):
    t.gm.do(t.party, "add_creature", entry="orc")  # health 7, Armor 2
    orc, left = only(t.table().foes), []
    for amount, ignored in ((1, ""), (5, ""), (3, 1)):
        t.gm.do(t.party, "hurt_foe", id=orc, amount=amount, ignores_armor=ignored)
        left.append(t.table().foes[orc].health)
    assert left == [7, 4, 1]


@pytest.mark.parametrize(
    ("modifications", "shifts"),
    [
        ("Speed defense as level 3 (size); stealth as level 6", {"defense": -1}),
        ("Stealth, attacks and Speed defense as level 5", {"attack": 1, "defense": 1}),
        ("Perception as level 5; initiative and intimidation as level 6.", {"initiative": 2}),
        ("Defense as level 7 (intangible)", {"defense": 3}),
        ("Speed defense as level 6 in wolf form; ranged attacks as level 5", {}),
        ("Might defense as level 6; attacks from hiding as level 5", {}),
    ],
)
def test_only_modifications_that_always_hold_are_applied(modifications, shifts):
    creature = Creature(id="it", pack="core", name="It", level=4, modifications=modifications)
    assert shifts_of(creature) == shifts


def test_an_ogre_is_level_4_but_is_hit_as_level_3(t):
    t.gm.do(t.party, "add_creature", entry="ogre")  # health 20, Armor 1
    t.ann.do(t.hers, "roll", task="attack:combat-knife", die=9)
    assert "Hit Ogre<" in page(t.gm, t.party)
    t.gm.do(t.party, "apply_hit", id=only(t.table().hits), foe=only(t.table().foes))
    assert only(t.table().foes.values()).health == 20 - (6 - 1)


def test_an_ogre_s_mind_is_as_hard_to_hit_as_its_level(t):
    t.gm.do(t.party, "add_creature", entry="ogre")
    t.ann.do(t.hers, "add_entry", entry="ability:onslaught")
    for attack, lands in (("force-ray", True), ("mindslice", False)):
        t.ann.do(t.hers, "roll", task=f"attack:{attack}", die=9)
        *_, hit = t.table().hits.values()
        assert hit.lands(only(t.table().foes.values())) == lands


def test_a_homebrew_creature_fights_by_its_modifications(t):
    quick = 'level = 2\ndamage = 999\nmodifications = "Initiative and attacks as level 5"'
    pack = imported(t.gm, f'[pack]\nname = "P"\n[creature.hare]\nname = "Hare"\n{quick}')
    t.gm.do(t.party, "set_rules", packs=pack.id)
    t.gm.do(t.party, "add_creature", entry=f"{pack.id}-hare", bigger=1)
    t.gm.do(t.party, "call_initiative")
    t.ann.do(t.hers, "roll", task="skill:initiative", call="initiative", die=17)
    assert [turn.total for turn in order(t.table(), {t.hers.id: "Asha"})] == [18, 17]
    assert "You act after the foes" in page(t.ann, t.hers)
    attack = page(t.gm, t.party, panel="attack", id=only(t.table().foes))
    assert 'name="difficulty" value="6"' in attack


def test_new_initiative_keeps_the_round(t, fight):
    t.gm.do(t.party, "next_round")
    t.gm.do(t.party, "call_initiative")
    assert (t.table().round, t.table().initiative.waiting) == (2, t.both)


def test_a_prepared_encounter_waits_unseen_and_can_be_used_twice(t):
    t.gm.do(t.party, "add_foe", name="Bandit", level=2, count=2)
    t.gm.do(t.party, "set_aside", name="Ambush")
    assert names(t) == []
    t.gm.do(t.party, "bring_in", name="Ambush")
    t.gm.do(t.party, "hurt_foe", id=next(iter(t.table().foes)), amount=2)
    t.gm.do(t.party, "set_aside", 409, name="Ambush")
    t.gm.do(t.party, "bring_in", name="Ambush")
    assert names(t) == ["Bandit 1", "Bandit 2", "Bandit 3", "Bandit 4"]
    assert [foe.health for foe in t.table().foes.values()] == [4, 6, 6, 6]
    assert "Ambush" not in page(t.ann, t.party) + page(t.ann, t.hers)
    t.gm.do(t.party, "discard_prepared", name="Ambush")
    t.gm.do(t.party, "bring_in", 422, name="Ambush")
    undo_last(t)
    t.gm.do(t.party, "copy_party")
    twin = t.gm.person.parties_run.exclude(id=t.party.id).get().read_table()
    assert (list(twin.prepared), twin.foes) == (["Ambush"], {})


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


def test_a_dazed_foe_is_a_level_easier_and_a_miss_can_be_overruled(t):
    t.gm.do(t.party, "add_foe", level=5)
    foe = only(t.table().foes)
    t.gm.do(t.party, "mark_foe", id=foe, condition="Dazed")
    for die, anyway in ((12, ""), (9, ""), (9, 1)):
        t.ann.do(t.hers, "roll", task="attack:combat-knife", die=die)
        t.gm.do(t.party, "apply_hit", id=only(t.table().hits), foe=foe, anyway=anyway)
    assert t.table().foes[foe].health == 15 - 6 - 6


def test_a_defense_opened_from_the_sheet_answers_the_waiting_attack(t):
    t.gm.do(t.party, "add_creature", entry="orc")
    t.gm.do(t.party, "foe_attacks", who=t.hers.id, id=only(t.table().foes), difficulty=2)
    panel = page(t.ann, t.hers, panel="roll", task="skill:speed defense")
    assert f'name="call" value="{only(t.table().calls)}"' in panel

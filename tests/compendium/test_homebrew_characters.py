import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from compendium.homebrew import updating
from rules.content import search
from rules.errors import Refusal
from rules.house_rules import HouseRules
from sheets.formats import character_file
from sheets.loading import party_catalog
from sheets.models import Character
from sheets.pdf import reading
from srd_data.loading import built_in
from tests.compendium.homebrew import MOON_ROAD, Editor, imported, stored, walker
from tests.helpers import build_of, now

STRONG_WARRIOR = 10 + 4


@pytest.fixture
def pack(gm):
    return imported(gm)


@pytest.fixture
def party(gm, pack):
    return gm.party(packs=[pack.id])


@pytest.fixture
def hero(owner, pack, party):
    return owner.character(walker(pack), party)


def assert_whole(sheet):
    assert sheet.focus.name == "Walks the Moon Road"
    assert (sheet.pools["might"].maximum.value, sheet.armor.value) == (STRONG_WARRIOR + 3, 1)
    assert [item.damage for item in sheet.items if item.name == "Sickle of Night"] == [5]
    assert not sheet.notices and not any(slot.rejected for slot in sheet.slots.values())


def erase(gm, pack):
    gm.do(pack, "bin")
    gm.do(pack, "erase")


def test_a_character_copies_what_it_uses_and_no_more(hero):
    assert_whole(now(hero))
    names = {copy.fields["name"] for copy in now(hero).build.homebrew.values()}
    assert names == {"Walks the Moon Road", "Moon Skin", "Moon Step", "Sickle of Night"}


def test_it_outlives_the_pack_and_the_party_and_can_still_advance(gm, owner, pack, hero):
    erase(gm, pack)
    assert_whole(now(hero))
    owner.do(hero, "leave_party")
    assert_whole(now(hero))
    assert "Pale light" in owner.get(f"/compendium/ability/{pack.id}-moon-skin/").text
    builder = f"/c/{hero.id}/build/options/"
    owner.do(builder, "set_tier", tier=3)
    slot = f"focus.{pack.id}-walks-the-moon-road/tier-3/ability"
    owner.do(builder, "pick", slot=slot, value=f"{pack.id}-moon-step")
    assert ("Moon Step", 1) in now(hero).pools["speed"].edge.parts


def test_undo_brings_back_a_focus_whose_pack_is_gone(gm, owner, pack, hero):
    erase(gm, pack)
    owner.do(f"/c/{hero.id}/build/focus/", "pick", slot="focus", value="masters-weaponry")
    assert now(hero).build.homebrew == {}
    owner.do(hero, "undo_event", id=hero.events.latest("id").id)
    assert_whole(now(hero))


def test_its_file_and_its_pdf_are_whole_on_a_site_without_the_pack(owner, hero, catalog):
    document = json.loads(owner.get(f"/c/{hero.id}/export/json").content)
    assert_whole(character_file.read(document, catalog).sheet)
    [printed] = reading.read(owner.get(f"/c/{hero.id}/export/pdf").content, catalog)
    assert_whole(printed.sheet)


@pytest.mark.parametrize(
    ("key", "fields"),
    [
        ("creature:moon-hare", {"name": "Hides a built-in id", "level": 1}),
        ("cypher:hb000000000000-x", {"name": "Endless", "level": "999999999d6"}),
    ],
)
def test_copies_in_a_file_meet_the_same_checks_as_a_pack(catalog, key, fields):
    document = {"format": 1, "build": {"homebrew": {key: {"source": "Odd", "fields": fields}}}}
    with pytest.raises(Refusal, match=key):
        character_file.read(document, catalog)


def test_an_edit_is_offered_and_changes_nothing_until_it_is_taken(gm, owner, pack, hero):
    Editor(gm, pack, "ability:moon-skin").save({"f.effects.0.add": "2"})
    assert_whole(now(hero))
    assert "new version of <b>Moon Skin" in owner.get(hero.get_absolute_url()).text
    assert "new version of <b>" not in owner.do(hero, "update_homebrew").text
    assert now(hero).armor.value == 2
    owner.do(hero, "undo_event", id=hero.events.latest("id").id)
    assert_whole(now(hero))


def test_the_author_updates_all_but_those_who_would_have_to_choose_again(
    gm, owner, pack, party, hero
):
    slot = f"focus.{pack.id}-walks-the-moon-road/tier-3/ability"
    veteran = owner.character(walker(pack, 3, **{slot: ["ward"]}), party)
    editor = Editor(gm, pack, "focus:walks-the-moon-road")
    editor.save({"f.name": "Runs the Moon Road"}, "remove=f.tiers.2.choice.1")
    assert "choices to make again" in gm.do(pack, "update_characters").text
    assert [now(c).focus.name[:4] for c in (hero, veteran)] == ["Runs", "Walk"]
    assert "Ward no longer fits" in owner.do(veteran, "update_homebrew", 409).text
    owner.do(veteran, "update_homebrew", confirmed=1)
    assert now(veteran).focus.name == "Runs the Moon Road"


def sees(visitor, pack):
    listed = "Moon Step" in visitor.get("/compendium/?q=moon+step").text
    status = visitor.get(f"/compendium/ability/{pack.id}-moon-step/").status_code
    # A character's own copy keeps its page.
    kept = any(now(character).build.homebrew for character in visitor.person.characters.all())
    assert status == (200 if listed or kept else 404)
    return listed


def test_only_its_author_and_parties_see_a_pack(gm, owner, stranger, client, pack, hero):
    assert [sees(one, pack) for one in (gm, owner, stranger)] == [True, True, False]
    owner.do(hero, "leave_party")
    assert not sees(owner, pack)
    assert (
        "Moon Hare"
        not in owner.get(f"/c/{hero.id}/build/focus/?about=creature:{pack.id}-moon-hare").text
    )
    assert stranger.post(f"/compendium/creature/{pack.id}-moon-hare/copy/").status_code == 404


def test_only_its_author_edits_or_exports_it(owner, pack, hero):
    for path in ("", "export/", "creature/moon-hare/"):
        assert owner.get(f"/homebrew/{pack.id}/{path}").status_code == 404
    for op in ("bin", "erase", "update_characters"):
        owner.do(pack, op, 404)
    owner.do(f"/homebrew/{pack.id}/creature/moon-hare/", "save", 404)
    assert owner.post("/compendium/ability/ward/copy/", {"pack": pack.id}).status_code == 404


def test_rules_that_name_a_strangers_pack_do_not_open_it(stranger, pack):
    character = stranger.character(walker(pack), rules=HouseRules(packs=[pack.id]))
    assert now(character).focus is None
    assert "Moon" not in stranger.get(f"/c/{character.id}/build/options/").text
    assert party_catalog(stranger.party(packs=[pack.id])) is built_in()
    assert not sees(stranger, pack)


def test_only_a_usable_pack_can_be_turned_on(gm, stranger, pack):
    for visitor, allowed in ((gm, (pack.id,)), (stranger, ())):
        character, party = visitor.character(), visitor.party()
        for url in (f"/c/{character.id}/build/options/", f"/p/{party.id}/setup/"):
            assert ("Moon Road" in visitor.get(url).text) == bool(allowed)
            visitor.do(url, "set_rules", packs=[pack.id])
        party.refresh_from_db()
        assert now(character).rules.packs == party.house_rules.packs == allowed


def queries(visitor, url):
    visitor.get(url)
    with CaptureQueriesContext(connection) as captured:
        assert visitor.get(url).status_code == 200
    return len(captured)


def test_homebrew_costs_a_page_one_query(gm, owner, pack, party, hero):
    plain = owner.character(party=gm.party())
    owner.character(walker(pack), party)
    for visitor, with_it, without in ((owner, hero, plain), (gm, party, plain.party)):
        extra = queries(visitor, with_it.get_absolute_url())
        assert extra - queries(visitor, without.get_absolute_url()) == 1


def test_an_overlay_is_cached_by_revision_and_indexes_only_itself(gm, pack, party):
    first = party_catalog(party)
    assert party_catalog(type(party).objects.get(id=party.id)) is first
    assert search.search(first, "moon skin", first)[0].name == "Moon Skin"
    assert "onslaught" not in search.index_of(first).postings
    Editor(gm, pack, "creature:moon-hare").save({"f.level": "5"})
    second = party_catalog(type(party).objects.get(id=party.id))
    assert second.find("creature", stored(pack, "creature:moon-hare").id).level == 5


def test_an_artifact_may_offer_a_choice_of_abilities(owner):
    orb = """
        [artifact.orb]
        name = "Orb"
        level = "3"
        depletion = "never"
        effects = [{grant="ability", among=["moon-step", "ward"]}]
    """
    pack = imported(owner, MOON_ROAD + orb)
    character = owner.character(rules=HouseRules(packs=[pack.id]))
    owner.do(character, "add_item", entry=f"artifact:{pack.id}-orb")
    erase(owner, pack)
    [slot] = (id for id in now(character).slots if id.startswith("item."))
    owner.do(f"/c/{character.id}/build/gear/", "pick", slot=slot, value=f"{pack.id}-moon-step")
    assert ("Moon Step", 1) in now(character).pools["speed"].edge.parts


def many(effect, count=30):
    return ", ".join(effect.replace("#", str(n)) for n in range(count))


GRANTS = many('{grant="ability", id="odd"}')
ODD = {
    "grants itself": GRANTS,
    "a crowd": many('{companion="c#", name="C", level=1, count=20, tasks=20}') + ", " + GRANTS,
    "an arsenal": many('{strike="S#", damage=999}, {attack="all", add=99}') + ", " + GRANTS,
    "endless cyphers": many('{stat="cyphers", add=99}'),
    "choices in choices": '{choose="s", label="S", among="skills", count=20, then=[' * 8
    + '{gear="item", name="'
    + "$s" * 50
    + '"}'
    + "]}" * 8,
    "nothing to choose": '{choose="s", label="S", count=0}, {grant="ability", group="none"}, '
    '{gear="cypher", count=0}, {choose="t", label="T", points=40}',
    "nothing left": '{stat="pool.might", set=-99}, {stat="effort", set=-9}, {stat="pool.$x"}, '
    + ", ".join(f'{{recovery="remove", slot="{s}"}}' for s in ("action", "ten-minutes", "hour")),
    "blanks": '{skill=""}, {strike=""}, {note="", text=""}, {roll=""}, {when="", then=[]}, '
    '{gear="weapon", name="!"}, {rule="spare-pool"}, {rule="damage-track-relief", amount=20}',
}


@pytest.mark.parametrize("effects", ODD.values(), ids=ODD)
def test_odd_homebrew_still_makes_a_sheet(owner, effects):
    text = f"""
        [pack]
        name = "Odd"
        [ability.odd]
        name = "Odd"
        action = "Enabler"
        stacks = true
        effects = [{effects}]
        [type.oddity]
        name = "Oddity"
        pools = {{might=10, speed=10, intellect=10}}
        tiers = [{many("{picks=0, abilities=[]}", 6)}]
        effects = [{{grant="ability", id="odd"}}]
    """
    pack = imported(owner, text)
    build = build_of("strong", f"{pack.id}-oddity", "masters-weaponry")
    character = owner.character(build, rules=HouseRules(packs=[pack.id]))
    for step in ("abilities", "gear"):
        owner.do(f"/c/{character.id}/build/{step}/", "choose_for_me", step=step)
    assert "Oddity" in owner.get(character.get_absolute_url()).text
    assert owner.get(f"/c/{character.id}/export/pdf").content.startswith(b"%PDF")
    assert Character.objects.get(id=character.id).version > character.version


def test_a_creature_never_reaches_a_players_file(gm, owner):
    namesake = '[creature.moon-skin]\nname = "Secret Horror"\nlevel = 7\n'
    pack = imported(gm, MOON_ROAD + namesake)
    build = walker(pack, name=[f"{pack.id}-moon-hare"])
    hero = owner.character(build, gm.party(packs=[pack.id]))
    file = owner.get(f"/c/{hero.id}/export/json").text
    assert "Pale light" in file
    assert "Secret Horror" not in file and "Moon Hare" not in file


def test_updating_in_batches_reaches_every_character(gm, owner, pack, party, monkeypatch):
    monkeypatch.setattr(updating, "MOST_UPDATED", 2)
    heroes = [owner.character(walker(pack), party) for _ in range(3)]
    Editor(gm, pack, "ability:moon-skin").save({"f.effects.0.add": "2"})
    assert "Update them" in gm.do(pack, "update_characters").text
    assert sorted(now(hero).armor.value for hero in heroes) == [1, 2, 2]
    assert 'id="behind"' not in gm.do(pack, "update_characters").text
    assert [now(hero).armor.value for hero in heroes] == [2, 2, 2]

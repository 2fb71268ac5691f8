import tomllib
from html import unescape

import pytest

from srd_data import pack_file
from srd_data.models import HomebrewPack
from srd_data.reader import PACKS_DIR
from tests.compendium.homebrew import MOON_ROAD, imported, stored, upload

HEAD = '[pack]\nname = "Odd"\n'
ABILITY = HEAD + '[ability.zap]\nname = "Zap"\naction = "Action"\n'
FOCUS = HEAD + '[focus.zaps]\nname = "Zaps"\n'
CYPHER = HEAD + '[cypher.pill]\nname = "Pill"\n'
REFUSED = {
    ABILITY: "[ability.zap], effects is needed",
    ABILITY + 'effects = [{stat="armor", add="lots"}]': "effects.1.add must be a whole number",
    ABILITY + 'effects = [{stat="armour", add=1}]': "effects.1.stat cannot be “armour”",
    ABILITY + 'effects = [{skill="x", rnak="trained"}]': "effects.1.rnak is not a field here",
    ABILITY + "effects = [{add=1}]": "An effect needs one of these keys",
    ABILITY + 'effects = [{when="x", then=[{note="y"}]}]': "effects.1.then.1.text is needed",
    ABILITY + 'effects = [{grant="ability", id="nope"}]': "effects.1.id names “nope”",
    ABILITY + 'effects = [{companion="a", name="A", level=1, count=999}]': "count must be from 0",
    ABILITY + 'effects = []\nalso = ["core"]': "also is not a field here",
    ABILITY + 'effects = []\npack = "core"': "pack is not a field here",
    ABILITY + 'effects = []\ntext = "\\u0000"': "text holds a NUL",
    ABILITY + f'effects = []\ntext = "{"x" * 4001}"': "text takes at most 4,000 characters",
    ABILITY + "effects = " + '[{when="x", then=' * 20 + "[]" + "}]" * 20: "nested too deeply",
    FOCUS + 'connections = ["Pick a friend.", ""]': "connections.2 is blank",
    ABILITY + 'effects = []\ncost = "Might 3"': "cost must name a Pool after its points",
    HEAD + '[artifact.orb]\nname = "Orb"\nlevel = "3"\ndepletion = "1/20"': "depletion must be",
    FOCUS + "tiers = [[]]": "[focus.zaps], tiers needs at least 6",
    FOCUS + 'tiers = [[], [["ward", "nope"]], [], [], [], []]': "tiers.2.1.2 names “nope”",
    FOCUS + 'tiers = [[{stat="armor", add=1.5}], [], [], [], [], []]': "tiers.1.1.add must be",
    CYPHER + 'level = "999999999d6"': "[cypher.pill], level must be a number, or dice",
    CYPHER + 'level = "1d0"': "level must be a number, or dice",
    CYPHER + 'level = "1d6-4"': "cannot roll below 0",
    CYPHER + 'level = "3"\ntable = [[6, "a"], [2, "b"]]': "table must have its rolls in rising",
    HEAD + '[creature."Big Rat"]\nname = "Rat"\nlevel = 1': "id must be up to 80 lower-case",
    HEAD + '[[creature]]\nname = "Rat"': "Each creature needs a heading with an id",
    HEAD + "[spaceship.x]": "“spaceship” is not a kind of entry",
    HEAD + "".join(f"[creature.c{n}]\n" for n in range(501)): "at most 500 entries",
    "[pack]": "[pack], name is needed",
    "": "it needs a [pack] table",
    "[pack\n": "not TOML",
    "x = " + "[" * 100_000: "nested too deeply",
    "x" + ".x" * 100_000 + " = 1": "nested too deeply",
    "#" * 2_000_001: "at most 2 MB",
    HEAD.encode("utf-16"): "not UTF-8",
}


@pytest.mark.parametrize(("text", "message"), REFUSED.items(), ids=REFUSED.values())
def test_a_bad_file_is_refused_by_entry_and_field(owner, text, message):
    response = upload(owner, text)
    assert response.status_code == 422
    assert message in unescape(response.text)
    assert not HomebrewPack.objects.exists()


def test_an_export_says_what_the_import_said(owner, stranger):
    exported = owner.get(f"/homebrew/{imported(owner).id}/export/")
    assert 'filename="moon-road.toml"' in exported["Content-Disposition"]
    assert tomllib.loads(exported.text) == tomllib.loads(MOON_ROAD)
    theirs = imported(stranger, exported.content)
    assert stored(theirs, "focus:walks-the-moon-road").tiers[:2] == (
        (f"{theirs.id}-moon-skin",),
        ("hover",),
    )


def test_a_file_from_notepad_reads_the_same(owner):
    pack = imported(owner, MOON_ROAD.replace("\n", "\r\n").encode("utf-8-sig"))
    assert tomllib.loads(pack_file.write(pack).decode()) == tomllib.loads(MOON_ROAD)


def test_keywords_may_be_in_any_letter_case(owner):
    text = ABILITY.replace('"Action"', '"enabler."') + 'effects = [{skill="Might Defense"}]'
    zap = stored(imported(owner, text), "ability:zap")
    assert (zap.action, zap.effects[0].skill) == ("Enabler", "might defense")


def test_a_pack_carries_table_aids(owner, catalog):
    files = sorted(PACKS_DIR.glob("hero-combat/aids*.toml"))
    pack = imported(owner, HEAD + "\n".join(path.read_text("utf-8") for path in files))
    again = imported(owner, pack_file.write(pack))
    original = catalog.find("aid", "combat-maneuvers")
    assert stored(again, "aid:combat-maneuvers").tables == original.tables
    assert "Combat Maneuvers" in owner.get(again.get_absolute_url()).text
    assert "Haymaker" in owner.get(f"/compendium/aid/{again.id}-combat-maneuvers/").text


def test_a_persons_packs_come_as_files_with_names_of_their_own(owner, stranger):
    imported(owner), imported(stranger, HEAD)
    second = imported(owner)
    files = pack_file.files_of(owner.person)
    assert list(files) == ["moon-road.toml", f"moon-road-{second.id}.toml"]
    assert all(tomllib.loads(f.decode()) == tomllib.loads(MOON_ROAD) for f in files.values())

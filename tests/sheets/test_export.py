import json
from dataclasses import replace
from random import Random

import pytest
from django.urls import reverse
from markdown_it import MarkdownIt

from rules.build.record import Addition
from rules.generate import generate
from rules.house_rules import HouseRules
from rules.play.state import PlayState
from sheets.formats.exports import FORMATS
from sheets.formats.portable import Portable
from tests.helpers import build_of, carrying, catalog, currents, has, maximums, ray
from tests.sheets.foreign_files import read, totals


def character(build=None, rules=None, **play):
    state = PlayState.model_validate(play)
    return Portable(build or ray(), state, rules or HouseRules(), catalog())


def there_and_back(one):
    return read(FORMATS["foundry"].write([one])).sheet


def test_ray_as_a_foundry_actor():
    actor = json.loads(FORMATS["foundry"].write([character(spent={"might": 5}, xp=2)]))
    system = actor["system"]
    assert (actor["name"], actor["type"], system["basic"]["xp"]) == ("Ray", "pc", 2)
    assert system["pools"] == {
        "might": {"value": 12, "max": 17, "edge": 1},
        "speed": {"value": 13, "max": 13, "edge": 1},
        "intellect": {"value": 8, "max": 8, "edge": 0},
    }
    assert system["combat"]["recoveries"]["roll"] == "1d6+1"
    items = {(item["type"], item["name"]): item["system"]["basic"] for item in actor["items"]}
    # A medium weapon, with Combat Prowess and Weapon Master.
    assert items["attack", "Combat knife"]["damage"] == 6
    assert items["skill", "Jumping"]["rating"] == "Trained"
    ids = {item["_id"] for item in actor["items"]}
    assert len(ids) == len(actor["items"]) and all(len(id) == 16 and id.isalnum() for id in ids)


@pytest.mark.parametrize("seed", range(48))
def test_to_foundry_and_back_keeps_every_total(seed):
    rng = Random(seed)
    rules = HouseRules(
        packs=(rng.choice(sorted(catalog().packs)),),
        start_tier=seed % 6 + 1,
        two_descriptors=seed % 5 == 0,
        power_shifts=5 * (seed % 7 == 0),
    )
    one = character(
        generate(catalog(), rules, rng),
        rules,
        spent={"might": rng.randrange(30), "speed": rng.randrange(5)},
        xp=rng.randrange(9),
        money=rng.randrange(500),
        recoveries_used=rng.randrange(4),
        special_damage=rng.randrange(2),
    )
    back = there_and_back(one)
    assert totals(back) == totals(one.sheet)
    assert back.problems == []


def test_hand_made_totals_come_back_too():
    effects = [
        {"stat": "pool.luck", "add": 3},
        {"stat": "pool.grit", "add": 4},
        {"stat": "pool.intellect", "add": -20},
        {"stat": "armor", "add": -1},
        {"stat": "recovery", "add": -3},
        {"stat": "cyphers", "add": -5},
        {"recovery": "extra"},
        {"skill": "jumping", "rank": "inability"},
        {"roll": "whistling", "hinder": 2},
        {"attack": "all", "add": -3},
        {"strike": "Glare", "damage": 9, "range": "long"},
    ]
    build = build_of("strong", "warrior", "masters-weaponry", 3, {"name": ["Odd"]}, effects)
    wounds = {"w": {"label": "Rib", "pool": "might", "points": 2}}
    things = carrying("heavy armor", "light armor", "heavy bashing", "shield", "cypher:stim")
    one = character(build, spent={"might": 3, "luck": 1}, wounds=wounds, **things)
    back = there_and_back(one)
    assert totals(back) == totals(one.sheet)
    assert back.pools["might"].lasting == 2


@pytest.mark.parametrize("format", ["json", "foundry", "markdown"])
def test_no_export_names_an_unidentified_cypher(gm, owner, format):
    party = gm.party()
    member = owner.character(party=party)
    gm.do(party, "give_entry", who=member.id, entry="cypher:teleporter-bounder", unidentified=1)
    for visitor in (owner, gm):
        text = visitor.get(reverse("export", args=[member.id, format])).text
        assert "Unidentified cypher" in text and "bounder" not in text.lower()


def rendered(one):
    return MarkdownIt().enable("table").render(FORMATS["markdown"].write([one]).decode())


def test_markdown_holds_the_whole_sheet():
    one = character(spent={"might": 5})
    html = "".join(rendered(one).split("\n"))
    assert "<h1>Ray</h1><p><em>A Strong Warrior who Masters Weaponry</em></p>" in html
    assert "<td>Might</td><td>17</td><td>12</td><td>1</td><td>2</td>" in html
    for thing in (*one.sheet.abilities, *one.sheet.skills, *one.sheet.items):
        assert f"<strong>{thing.name}</strong>" in html


def test_a_players_words_stay_words():
    words = "<script>x</script> *a* [b](c) `d` | &amp; _e_"
    build = build_of(answers={"name": [words]}, effects=[{"strike": words, "damage": 1}])
    one = character(build, notes={"text": f"# One\n- two\n3. three\n    four\n===\n{words}"})
    html = rendered(one)
    escaped = "&lt;script&gt;x&lt;/script&gt; *a* [b](c) `d` | &amp;amp; _e_"
    assert f"<h1>{escaped}</h1>" in html and f"<td>{escaped}</td>" in html
    lines = ("# One", "- two", "3. three", "four", "===", escaped)
    assert html.endswith("".join(f"<p>{line}</p>\n" for line in lines))
    notes = json.loads(FORMATS["foundry"].write([one]))["system"]["notes"]
    assert "<script>" not in notes and there_and_back(one).play.notes.text.endswith(words)


def test_what_eases_rolls_only_while_hurt_counts_once_and_ends_with_the_hurt():
    tough = build_of("strong", "warrior", effects=[{"grant": "ability", "id": "tough-as-nails"}])
    back = read(FORMATS["foundry"].write([character(tough, special_damage=1)]))
    hale = replace(back, play=PlayState())
    assert [one.sheet.defenses[0].steps.value for one in (back, hale)] == [1, 0]


def test_foundry_keeps_no_form_or_boost_for_good():
    big = ray()
    big.additions["big"] = Addition(label="Big", effects=has("enlarge"))
    dazed = {"label": "Dazed", "effects": [{"roll": "all", "hinder": 1}]}
    passing = character(big, states={"enlarge": 0}, conditions={"c": dazed}, spent={"speed": 2})
    sheet = read(FORMATS["foundry"].write([passing])).sheet
    assert (maximums(sheet), currents(sheet), sheet.armor.value) == ((17, 13, 8), (17, 11, 8), 0)
    assert [defense.steps.value for defense in sheet.defenses] == [
        defense.steps.value for defense in character().sheet.defenses
    ]
    might = json.loads(FORMATS["foundry"].write([passing]))["system"]["pools"]["might"]
    assert might == {"value": 17, "max": 17, "edge": 1}

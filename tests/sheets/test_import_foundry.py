import json

import pytest

from rules.errors import Refusal
from rules.sheet.model import Track
from sheets.formats import character_file
from sheets.formats.foundry.markup import plain
from tests.helpers import attack, rank, sheet_with
from tests.sheets.foreign_files import actor, item, old_actor, read, totals


def test_every_total_is_kept():
    assert totals(read(actor()).sheet) == {
        "words": ("Oona Vell", "Swift", "Explorer", "Herds Comets", 2),
        "pools": {"might": (7, 12, 1), "speed": (19, 19, 2), "intellect": (11, 11, 0)},
        "numbers": [2, 1, 1, 3],
        "recovery": (4, [True, False, False, False]),
        "state": (Track.HALE, 9, 40),
        "skills": {"star charts": (2, 2), "speed defense": (1, 1), "haggling": (-1, -1)},
        "attacks": {"crook": (5, 1), "unarmed": (2, 1)},
        "abilities": {"Danger Sense", "Comet Call"} | traits("swift"),
        "shifts": {},
        "things": [("Chalk", 0, 4), ("Crook", 0, 1), ("Star coat", 0, 1), ("Stim", 3, 1)],
    }


def traits(descriptor):
    return {ability.name for ability in sheet_with(descriptor=descriptor).abilities}


def test_the_catalog_is_matched_and_the_rest_is_the_players_own():
    character = read(actor())
    sheet, report = character.sheet, "\n".join(character.report)
    abilities = {ability.name: ability for ability in sheet.abilities}
    assert abilities["Danger Sense"].entry.id == "danger-sense"
    own = abilities["Comet Call"]
    assert (own.entry, own.text, own.cost) == (None, "One comes.", "3+ Intellect")
    assert (sheet.flavor.name, sheet.cyphers[0].entry) == ("Stealth", "cypher:stim")
    # An Explorer's Speed is 9, and Swift adds 4.
    parts = [("Explorer", 9), ("Swift", 4), ("Imported from Foundry", 6)]
    assert list(sheet.pools["speed"].maximum.parts) == parts
    assert "Speed 13 → 19" in report and "“Herds Comets” is not in the catalog" in report
    assert sheet.problems == []


def test_the_old_shape_gives_the_same_character():
    old = old_actor()
    renamed = json.loads(json.dumps(old).replace('"data"', '"system"'))
    for file in (old, renamed):
        character = read(file)
        assert totals(character.sheet) == totals(read(actor()).sheet)
        assert "Algebra" in "".join(character.report)


def test_any_key_may_be_absent():
    character = read({"type": "pc", "system": {}})
    assert totals(character.sheet)["pools"]["speed"] == (10, 10, 0)
    assert totals(character.sheet)["numbers"] == [1, 0, 0, 2]
    assert "Speed Pool" in "".join(character.report)


def test_armor_is_the_sum_of_what_is_active():
    sheet = read(
        actor(
            item("ability", "Ward"),
            item("armor", "Ward", type="special ability", rating=1, cost=0),
            item("armor", "Bark skin", type="special ability", rating=2, cost=0),
            item("armor", "Mail", type="medium armor", rating=2, cost=3),
            item("armor", "Vest", type="light armor", rating=1, cost=1),
            item("armor", "Plate", more={"active": False}, type="heavy armor", rating=3, cost=3),
            item("armor", "Hide", more={"archived": True}, type="light armor", rating=1, cost=1),
            item("armor", "Round shield", type="n/a", rating=0, cost=0),
        )
    ).sheet
    assert (sheet.armor.value, sheet.armor_cost.value) == (6, 4)
    assert {("Ward", 1), ("Bark skin", 2), ("Mail", 2)} < set(sheet.armor.parts)
    assert sheet.defenses[1].steps.value == 1  # the shield's asset


def test_attacks_that_share_a_word_keep_their_own_figures():
    sheet = read(
        actor(
            item("attack", "Broadsword", type="medium weapon", damage=4),
            item("attack", "Sword", type="medium weapon", damage=7, modifier="hindered", steps=1),
            item("ability", "Onslaught"),
            item("attack", "Onslaught, physical", type="special ability", damage=4),
            item("attack", "Glare", type="special ability", damage=1, range="Very long range"),
        )
    ).sheet
    figures = totals(sheet)["attacks"]
    assert (figures["broadsword"], figures["sword"], figures["glare"]) == ((4, 0), (7, -1), (1, 0))
    assert attack(sheet, "glare").range == "very long"
    assert "onslaught-physical" not in figures  # it is the catalog's force ray


def test_training_is_kept_over_what_the_sentence_gives():
    sheet = read(
        actor(
            item("skill", "Initiative rolls", rating="Inability"),  # Swift trains it
            item("skill", "Heavy weapons", rating="Practiced"),
            item("skill", "Light bladed weapons", rating="Specialized"),
            item("skill", "Singing", rating="Trained"),
            item("skill", "Singing", rating="Trained"),
            item("skill", "Dancing", more={"archived": True}, rating="Trained"),
        )
    ).sheet
    assert [rank(sheet, name) for name in ("initiative", "singing", "dancing")] == [-1, 1, 0]
    assert "heavy" in sheet.practice and "Dancing" in sheet.play.notes.text
    assert {"name": "Light bladed attacks", "rank": 2} in character_file.sheet_document(sheet)[
        "skills"
    ]


def test_wounds_never_count_twice():
    sheet = read(
        actor(
            item("lasting-damage", "Cracked rib", damage=3, pool="Might"),
            item("lasting-damage", "Limp", damage=2, pool="Speed"),
            combat={"damageTrack": {"state": "Impaired"}},
        )
    ).sheet
    might, speed, _ = sheet.stats
    assert (might.current, might.room, speed.current, speed.lasting) == (7, 2, 19, 0)
    assert [c.label for c in sheet.play.conditions.values()] == ["Limp (2 Speed damage)"]
    assert sheet.track is Track.IMPAIRED


def test_a_level_in_dice_is_rolled_once_and_reported():
    file = actor(item("cypher", "Fizz", level="1d6 + 2"))
    character = read(file)
    level = character.sheet.cyphers[0].level
    assert 3 <= level <= 8 and read(file).sheet.cyphers[0].level == level
    assert f"Fizz {level} (from 1d6+2)" in "".join(character.report)


def test_the_gms_secrets_are_left_out():
    character = read(
        actor(
            item("cypher", "Stim", "<p>SECRET effect</p>", level=7, identified=False),
            item(
                "artifact",
                "SECRET crown",
                more={"settings": {"general": {"nameUnidentified": "Tin hat"}}},
                depletion="SECRET",
                identified=False,
            ),
            gmNotes="<p>SECRET twin</p>",
            notes='<p>Open.</p><section class="secret"><p>SECRET <b>debt</b></p></section>',
        )
    )
    everything = json.dumps([character_file.document(character), character.report])
    assert "SECRET" not in everything and "stim" not in everything.lower()
    assert [(i.name, i.level, i.unidentified) for i in character.sheet.items] == [
        ("Unidentified cypher", None, True),
        ("Tin hat", None, True),
    ]
    assert character.play.notes.text == "Open."


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<p>One&nbsp;&amp; two</p><ul><li><p>three</p></li></ul>", "One & two\n• three"),
        ("a<script>alert(1)</script><style>p{}</style><img src=x onerror=alert(1)>b", "ab"),
        ("See @UUID[Compendium.x.y]{Żar} and [[/r 1d20 # why]].", "See Żar and 1d20."),
        ("<table><tr><td>1</td><td>2</td></tr></table>", "1 | 2"),
        ('<section class="secret revealed">told</section><!-- no -->', "told"),
        ("1 < 2 &lt;b&gt;", "1 < 2 <b>"),
        ("", ""),
    ],
)
def test_html_becomes_plain_text(html, text):
    assert plain(html) == text


WOUNDS = "<p>Minor wounds: 0/3</p><p>Moderate wounds: 0/3</p><p>Major wounds: 0/3</p>"


@pytest.mark.parametrize(
    ("file", "said"),
    [
        (actor(combat={"wounds": {"minor": {"value": 0, "max": 3}}}), "2026 edition"),
        (actor(notes=WOUNDS), "2026 edition"),
        (actor(item("skill", "Freely Use Light Weapons")), "2026 edition"),
        (actor(item("skill", "Lore", rating="Expert")), "2026 edition"),
        ({"type": "pc", "system": {"stats": {"might": {"pool": 9}}, "wounds": {"a": 1}}}, "2026"),
        ({"type": "character", "system": {"hp": 9}, "_stats": {"systemId": "dnd5e"}}, "dnd5e"),
        ({"type": "pc", "system": {"attributes": {"hp": 9}}}, "another game"),
        (actor() | {"type": "npc"}, "“npc”, not a player character"),
        (actor() | {"items": ["abc"]}, "does not hold them"),
        (actor(pools={"might": {"max": "12,5"}}), "might max must be a whole number, not “12,5”"),
        (actor(basic={"tier": 9}), "Tier must be at most 6"),
        (actor(combat={"recoveries": {"roll": "lots"}}), "recovery roll"),
        (actor(item("skill", "Lore", rating="Good")), "“Lore” is rated “Good”"),
        (actor(item("equipment", "Rope", quantity=-1)), "Rope: Quantity must be at least 0"),
    ],
)
def test_a_refusal_names_its_cause(file, said):
    with pytest.raises(Refusal, match=said):
        read(file)

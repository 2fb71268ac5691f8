import pytest

from rules.errors import Refusal
from tests.helpers import attack
from tests.sheets.foreign_files import TEXT, read, totals

HONEY = (
    "telling one sort of honey from another by its color, its smell, or the way it runs off a spoon"
)


def test_every_total_is_kept():
    sheet = read(TEXT).sheet
    found = totals(sheet)
    assert found["words"] == ("Pell Marrow", "Sharp-Eyed", "Speaker", "Keeps Very Many Bees", 2)
    assert (sheet.flavor.name, sheet.rules.packs) == ("Skills and Knowledge", ("fantasy",))
    assert found["pools"] == {"might": (9, 9, 0), "speed": (8, 13, 1), "intellect": (17, 17, 2)}
    assert found["numbers"] == [2, 2, 2, 3]
    assert (sheet.recovery_bonus.value, sheet.play.xp, sheet.money) == (2, 5, 1250)
    assert {name: rank for name, (rank, _) in found["skills"].items()} == {
        **dict.fromkeys(("climbing", "swimming", "initiative", "speed defense"), 1),
        HONEY: 2,
    }
    assert found["attacks"] == {"smoker": (3, 1), "sling-staff": (4, -2), "unarmed": (2, 1)}
    assert attack(sheet, "sling-staff").range == "long"
    assert [(c.name, c.level) for c in sheet.cyphers] == [("Stim", 4), ("Royal Jelly (Aged)", 7)]
    assert [item.kind for item in sheet.gear] == ["armor", "weapon", "item", "weapon"]
    assert sheet.build.answers["tier-2.steps"] == ["effort", "pools"]
    assert (sheet.play.notes.text, sheet.problems) == ("Notes\nOwes the miller.", [])


def test_an_ability_of_ones_own_keeps_its_cost_and_text():
    abilities = {ability.name: ability for ability in read(TEXT).sheet.abilities}
    assert abilities["Enthrall"].entry.id == "enthrall"
    assert abilities["Hive song"].cost == "2+ Intellect"
    assert abilities["Hive song"].text == (
        "Every bee within a long distance comes to you and settles on your coat, where it stays "
        "until dusk.\n\nThey do not sting. Action."
    )


def test_a_choice_is_read_from_the_abilitys_text():
    text = TEXT.replace("Enthrall\n", "Combat prowess\n\tI took ranged.\n\nEnthrall\n")
    sheet = read(text).sheet
    assert next(a.picks for a in sheet.abilities if a.id == "combat-prowess") == ["Ranged"]
    assert attack(sheet, "sling-staff").damage.value == 4


def test_an_ability_adds_to_the_listed_skills():
    text = TEXT.replace("Enthrall\n", "Closed mind\n\nEnthrall\n")
    text = text.replace("Initiative (Trained)", "Intellect defense rolls (Inability)")
    character = read(text)
    assert character.sheet.defenses[2].rank == 0  # training and an inability cancel
    assert "Closed Mind" in "".join(character.report)


SAVED = {
    "Windows": TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
    "old Mac": TEXT.replace("\n", "\r").encode(),
    "UTF-16": TEXT.encode("utf-16"),
    "spaces for tabs": TEXT.replace("\t", "    ").encode(),
    "hard spaces": TEXT.replace(": ", ":\xa0").encode(),
    "trailing spaces": TEXT.replace("\n", "  \n").encode(),
    "no blank lines": "\n".join(line for line in TEXT.splitlines() if line.strip()).encode(),
    "a title above": f"My character\n\n{TEXT}".encode(),
}


@pytest.mark.parametrize("way", SAVED)
def test_however_it_was_saved(way):
    assert totals(read(SAVED[way]).sheet) == totals(read(TEXT).sheet)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (TEXT[: TEXT.index("Advancements")], "cut short"),
        (TEXT + TEXT, "more than one character"),
        (TEXT.replace("\t", ""), "not indented"),
        (TEXT.replace("Pool: 13", "Pool: 1O"), "Speed Pool must be a whole number, not “1O”"),
        (TEXT.replace("Effort: 2\n", ""), "needs one line “Effort: …”"),
        (TEXT.replace("Armor: 2\n", "Armor: 2\nArmor: 3\n"), "needs one line “Armor: …”"),
        (TEXT.replace("Initiative (Trained)", "Initiative (Expert)"), "2026 edition"),
        (TEXT.replace("Initiative (Trained)", "Initiative (Good)"), "rated “Good”"),
        (TEXT.replace("Initiative (Trained)", "Whistling"), "“Whistling” needs a rating"),
        (TEXT.replace("Armor: 2", "Wounds: Minor 0/3 Moderate 0/3 Major 0/3"), "2026 edition"),
        (TEXT.replace("Pell", "Péll").encode("cp1252"), "save it as UTF-8"),
    ],
    ids=lambda value: value if len(value) < 60 else "",
)
def test_a_refusal_names_its_cause(text, said):
    with pytest.raises(Refusal, match=said):
        read(text)

"""Copying a character in from a paper sheet."""

from sheets.models import Character
from tests.helpers import edges, maximums, now, rank


def do(owner, character, op, **fields):
    return owner.do(f"/c/{character.id}/build/review/", op, **fields)


def test_a_paper_character_keeps_its_totals_and_advances(owner):
    typed = {
        "name": "Old Bess",
        "tier": 3,
        "descriptor": "strong",
        "type": "Warrior",
        "focus": "Fights Like a Bear",
        "might": 25,
        "speed": 14,
        "intellect": 9,
        "might_edge": 3,
        "effort": 3,
        "xp": 4,
        "steps": ["pools"],
        "trained": "Climbing, history",
        "specialized": "jumping",
        "ability_names": "Bash\nBear Hug",
    }
    owner.do("/paper/", "copy_in", **typed)
    bess = Character.objects.get()
    sheet = now(bess)
    assert (sheet.sentence, sheet.tier, sheet.problems) == (
        "a Strong Warrior who Fights Like a Bear",
        3,
        [],
    )
    assert (maximums(sheet), edges(sheet)[0], sheet.effort.value) == ((25, 14, 9), 3, 3)
    assert sheet.pools["might"].maximum.parts[-1] == ("Copied from paper", 11)
    assert [rank(sheet, name) for name in ("climbing", "jumping")] == [1, 2]
    assert {"Bash", "Bear Hug"} <= {ability.name for ability in sheet.abilities}
    assert "Already bought" in do(owner, bess, "buy_step", step="pools", status=422).text
    do(owner, bess, "buy_step", step="effort")
    assert (now(bess).effort.value, now(bess).play.xp, now(bess).problems) == (4, 0, [])


def test_paper_takes_choices_companions_shifts_and_cyphers(owner):
    owner.do(
        "/paper/",
        "copy_in",
        name="Kit",
        tier=4,
        descriptor="Rugged",
        type="Warrior",
        focus="Controls Beasts",
        trained="climbing",
        ability_names="Combat Prowess (melee), Skill With Attacks (heavy bladed)",
        power_shifts="Resilience x2",
        things="Greatsword, Adhesion level 6",
    )
    sheet = now(Character.objects.get())
    assert (sheet.attacks[0].damage.value, sheet.attacks[0].steps.value) == (7, 1)
    assert (sheet.companions[0].level.value, sheet.armor.value, rank(sheet, "persuasion")) == (
        4,
        2,
        0,
    )
    assert [(cypher.name, cypher.level) for cypher in sheet.cyphers] == [("Adhesion", 6)]

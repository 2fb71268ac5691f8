"""A flavor's abilities are credited to it, wherever a player reads where they came from."""

import pytest

from sheets.pdf.back import back
from sheets.pdf.fields import Form
from tests.helpers import build_of, catalog, now, page, sheet_with

PICKS = "tier-1.type-abilities"
STEALTHY = {"flavor": ["stealth"], PICKS: ["bash", "opportunist", "stealth-skills"]}


def sources(sheet):
    return {ability.name: ability.source for ability in sheet.abilities}


@pytest.mark.parametrize("merged", [False, True])
def test_only_the_flavor_s_own_picks_bear_its_name(merged):
    sheet = sheet_with(type="warrior", answers=STEALTHY, rules={"merge_flavors": merged})
    assert sources(sheet) == {
        "Bash": "Warrior",
        "Opportunist": "Stealth flavor",
        "Stealth Skills": "Stealth flavor",
    }


def test_an_ability_on_both_lists_is_the_type_s():
    picks = {"flavor": ["stealth"], PICKS: ["danger-sense"]}
    assert sources(sheet_with(type="explorer", answers=picks)) == {"Danger Sense": "Explorer"}


def test_the_sheet_the_file_and_the_pdf_name_the_flavor(owner):
    character = owner.character(build_of(type="warrior", answers=STEALTHY))
    assert page(owner, character).count("Enabler · Stealth flavor") == 2
    assert owner.get(f"/c/{character.id}/export/json").text.count('"Stealth flavor"') == 2
    printed = {a["name"]: a["about"] for a in back(now(character), Form(1), catalog())["abilities"]}
    assert printed["Opportunist"] == "Enabler · Stealth flavor"

"""The reference document's four characters, built as a player would."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.steps import pool, press, type_in

CASES = {
    "Ray": {
        "sentence": ("Strong", "Warrior", "Masters Weaponry"),
        "points": {"Might": 3, "Speed": 3},
        "edge": ["Might"],
        "abilities": [
            *("Trained Without Armor", "Combat Prowess", "Melee", "Improved Edge", "Speed"),
            *("Physical Skills", "Swimming", "Running"),
        ],
        "gear": [
            *("Choose 2 weapons", "Combat knife", "Heavy handgun"),
            *("Choose 1 medium or heavy weapon", "Baseball bat"),
            *("Choose Up to 1 weapon", "Combat knife"),
        ],
        "arc": "Defeat a Foe",
        "numbers": ([17, 13, 8], [1, 1, 0], 2),
        "skills": {"Speed defense": 1, "Jumping": 1},
        "shown": {"#actions li:has-text('Combat knife') .damage": "6"},
    },
    "Jen": {
        "sentence": ("Graceful", "Adept", "Leads"),
        "points": {"Might": 2, "Speed": 2, "Intellect": 2},
        "abilities": ["Onslaught", "Ward", "Magic Training", "Scan"],
        "arc": "Aid a Friend",
        "numbers": ([9, 13, 14], [0, 0, 1], 3),
        "skills": {"Speed defense": 1},
        "shown": {"#actions li:has-text('Force ray') .damage": "4"},
        "roll": ("Force ray", "Roll · free"),
    },
    "Sam": {
        "sentence": ("Hardy", "Explorer", "Explores Dark Places"),
        "points": {"Might": 3, "Speed": 2, "Intellect": 1},
        "abilities": [
            *("Danger Sense", "Surging Confidence", "Practiced in Armor"),
            *("Knowledge Skills", "Geology", "Biology"),
        ],
        "gear": ["Choose Up to 1 armor", "Chainmail"],
        "arc": "Enterprise",
        "numbers": ([17, 11, 10], [1, 0, 0], 2),
        "skills": {"Might defense": 1, "Initiative": -1, "Geology": 1},
        "shown": {"[popovertarget=parts-armor] b": "2"},
        "roll": ("Initiative", "Danger Sense 1 Speed · eased"),
    },
    "Mary": {
        "sentence": ("Resilient", "Speaker", "Moves Like a Cat"),
        "points": {"Speed": 3, "Intellect": 3},
        "abilities": [
            *("Fast Talk", "Spin Identity", "Encouragement"),
            *("Interaction Skills", "Deception", "Persuasion"),
        ],
        "gear": ["Choose 1 light weapon", "Knife"],
        "arc": "Fall From Grace",
        "numbers": ([10, 18, 16], [0, 0, 1], 2),
        "skills": {"Might defense": 1, "Intellect defense": 1},
        "shown": {
            "#actions li:has-text('Knife') .tag": "eased",
            "#actions li:has-text('Knife') .damage": "2",
            "#recoveries span:nth-of-type(5)": "Ten hours",
        },
    },
}


def build(page, name):
    """Returns how many clicks and typed fields it took."""
    case, touches = CASES[name], []

    def touch(*names, exact=True):
        for one in names:
            press(page, one, exact=exact)
            touches.append(one)

    def fill(label, text):
        type_in(page, label, text)
        touches.append(label)

    touch("Build a character", exact=False)
    touch(*case["sentence"])
    for stat, points in case["points"].items():
        fill(f"Points in {stat}", points)
    touch(*case.get("edge", ()), "Abilities", *case["abilities"])
    touch("Gear", *case.get("gear", ()), "Story")
    fill("Name", name)
    touch("Choose Character arc", case["arc"], "Finish for me")
    expect(page.locator("#sheet")).to_be_visible()
    return len(touches)


def exported(page):
    return json.loads(page.request.get(page.url.split("?")[0] + "export/json").text())


@pytest.mark.parametrize("name", CASES)
def test_the_document_s_characters_come_out_right_and_outlast_a_restart(laptop, site, name):
    case = CASES[name]
    assert build(laptop, name) <= 30
    file = exported(laptop)
    sheet = file["sheet"]
    pools, edges = ([n["value"] for n in sheet[part].values()] for part in ("pools", "edge"))
    assert (pools, edges, sheet["cypher_limit"]["value"]) == case["numbers"]
    assert {skill["name"]: skill["rank"] for skill in sheet["skills"]}.items() >= case[
        "skills"
    ].items()
    assert (file["name"], sheet["problems"], len(sheet["cyphers"])) == (
        name,
        [],
        case["numbers"][2],
    )

    site.stop()
    site.start()
    laptop.reload()
    assert exported(laptop) == file
    expect(laptop.locator("#story")).to_contain_text(case["arc"])
    for selector, text in case["shown"].items():
        expect(laptop.locator(selector).first).to_have_text(text)
    if "roll" in case:
        press(laptop, case["roll"][0], exact=False)
        expect(laptop.locator("dialog")).to_contain_text(case["roll"][1])


def test_ray_s_second_knife_is_a_standing_asset(laptop):
    build(laptop, "Ray")
    press(laptop, "More")
    press(laptop, "Adjust, or add your own")
    laptop.get_by_label("What it changes").select_option(label="Asset on Speed defense")
    type_in(laptop, "Why", "Second knife")
    press(laptop, "Add")
    expect(laptop.locator("#defenses li", has_text="Speed defense")).to_contain_text(
        "eased 2 steps"
    )


def test_two_tabs_change_different_pools(phone):
    build(phone, "Jen")
    other = phone.context.new_page()
    other.goto(phone.url)
    press(phone, "Spend 1 Might")
    press(other, "Spend 1 Speed")
    for tab in (phone, other):
        expect(pool(tab, "might")).to_have_text("8/9")
        expect(pool(tab, "speed")).to_have_text("12/13")


def test_search_details_and_back(phone):
    press(phone, "Build a character", exact=False)
    press(phone, "focus")
    phone.get_by_role("searchbox").press_sequentially("halo fire", delay=20)
    expect(phone.locator("#options article")).to_have_count(1)
    press(phone, "All six tiers", exact=False)
    expect(phone.locator("dialog")).to_contain_text("Tier 6")
    phone.go_back()
    expect(phone.locator("dialog")).to_have_count(0)
    phone.reload()
    expect(phone.get_by_role("searchbox")).to_have_value("halo fire")


def test_a_character_is_built_and_played_without_javascript(open_browser):
    page = open_browser(java_script_enabled=False)
    for name in ("Build a character", "Strong", "Warrior", "Finish for me"):
        page.get_by_role("button", name=name).first.click()
    page.get_by_role("link", name="Damage", exact=True).click()
    page.get_by_label("Points, before Armor").fill("3")
    page.get_by_label("Ambient").check()
    page.get_by_role("button", name="Take it").click()
    expect(page.locator("#recent")).to_contain_text("lost 3 Might")

"""axe-core on every page and panel, light and dark; the narrowest phone; the keyboard alone."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.steps import pool, press, settled, tick, type_in, unfold

NARROW = {"width": 320, "height": 640}
LONG_NAME = "Maximiliana Wolfeschlegelsteinhausenbergerdorff the Unpronounceable"
SHEET_PANELS = (
    *("roll&task=attack:unarmed", "roll&task=skill:speed defense&difficulty=4", "result", "damage"),
    *("rest", "pool&id=might", "xp", "money", "condition", "own", "find&kind=cypher", "arc"),
    *(
        "arc&id=first",
        "history",
        "used",
        "aids",
        "more",
        "allies",
        "companion&id=beast-companion.1",
    ),
)
STEPS = (
    *("descriptor/", "type/", "focus/?q=fire", "focus/?q=leads&about=focus:leads&slot=focus"),
    *("pools/", "abilities/", "tier-3/", "tier-7/", "gear/", "story/", "review/", "options/"),
    *("type/?panel=roles", "pools/?panel=tier", "gear/?slot=arc"),
)
GM_PANELS = ("xp", "damage", "day", "adjust", "intrusion", "call", "loot&q=stim", "foes")
OPEN_PAGES = (
    *("/", "/paper/", "/import/", "/compendium/", "/compendium/?q=fire", "/homebrew/"),
    *("/compendium/focus/leads/", "/compendium/ability/hover/", "/compendium/creature/orc/"),
    *("/compendium/aid/task-difficulty/", "/compendium/table/subtle-cyphers/", "/nowhere/"),
    *("/compendium/aids-of/hero-combat/", "/account/", "/sign-in/", "/sign-up/", "/recover/"),
)
SCROLLS_SIDEWAYS = (
    "[...document.querySelectorAll('html, dialog')].some(e => e.scrollWidth > e.clientWidth)"
)


def everywhere(gm, player):
    """Sets up a party in mid-fight, and yields each page open in its browser."""
    press(gm, "Run a party", exact=False)
    tick(gm, "6", "Starting tier")
    press(gm, "Make at random")
    party, link = gm.url.removesuffix("setup/"), gm.locator("[name=link]").input_value()
    player.goto(link)
    yield player
    press(player, "Build a character", exact=False)
    for name in ("Lucky", "Adept", "Controls Beasts", "Story"):
        press(player, name)
    type_in(player, "Name", LONG_NAME)
    press(player, "Finish for me")
    expect(player.locator("#sheet")).to_be_visible()
    sheet = player.url
    gm.goto(party + "?panel=foes")
    press(gm, "Add Abomination")
    press(gm, "Initiative")
    press(
        player, "Force ray" if player.get_by_text("Force ray").count() else "Unarmed", exact=False
    )
    player.locator("dialog button.primary").click()
    expect(player.locator(".result")).to_be_visible()
    for opener in ("Attack with Abomination", "Hurt or change Abomination", LONG_NAME):
        press(gm, opener, gm.locator("#gm-table"), exact=False)
        yield gm
        press(gm, "Close")
    gm.goto("/compendium/focus/leads/")
    gm.get_by_role("button", name="homebrew").click()
    gm.wait_for_url("**/homebrew/**")
    yield gm
    addresses = [
        *((gm, party + part) for part in ("", "roster/", "setup/?q=leads")),
        *((gm, f"{party}?panel={panel}") for panel in GM_PANELS),
        (gm, gm.url.rsplit("/", 3)[0] + "/"),
        *((player, address) for address in (sheet, sheet + "print", party, *OPEN_PAGES)),
        *((player, f"{sheet}?panel={panel}") for panel in SHEET_PANELS),
        *((player, f"{sheet}build/{step}") for step in STEPS),
    ]
    for page, address in addresses:
        page.goto(address)
        yield page


@pytest.mark.parametrize(
    ("scheme", "viewport"), [("light", NARROW), ("dark", None)], ids=["light", "dark"]
)
def test_no_page_has_a_violation_or_scrolls_sideways(open_browser, scheme, viewport):
    sized = {"viewport": viewport} if viewport else {}
    gm, player = (open_browser(color_scheme=scheme, **sized) for _ in range(2))
    axe, faults = Axe(), []
    options = {"resultTypes": ["violations"], "rules": {"target-size": {"enabled": True}}}
    for page in everywhere(gm, player):
        for violation in axe.run(page, options=options).response["violations"]:
            faults.append((page.url, violation["id"], violation["nodes"][0]["html"][:150]))
        if page.evaluate(SCROLLS_SIDEWAYS):
            faults.append((page.url, "scrolls sideways"))
    assert not faults, "\n".join(map(str, faults))


def reach(page, name, key="Enter"):
    """Tabs to the control with this name, and works it."""
    label = """() => { const e = document.activeElement;
        return (e.ariaLabel || e.labels?.[0]?.innerText || e.innerText || "").trim() }"""
    for _ in range(150):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement != document.body") and page.evaluate(
            label
        ).startswith(name):
            page.keyboard.press(key)
            page.wait_for_timeout(50)
            return settled(page)
    pytest.fail(f"The keyboard never reached {name}")


def test_building_and_rolling_by_keyboard_alone(laptop):
    reach(laptop, "Build a character")
    laptop.wait_for_url("**/descriptor/")
    for name in ("Brash", "Warrior", "Abides in Stone", "One point more in Might"):
        reach(laptop, name)
    for _ in range(5):
        laptop.keyboard.press("Enter")
    for name in ("Might", "Next", "Bash", "Finish for me"):
        reach(laptop, name)
    expect(pool(laptop, "might")).to_have_text("21/21")
    laptop.keyboard.press("Tab")
    expect(laptop.get_by_role("link", name="Skip to actions")).to_be_focused()
    for key in ("Enter", "Tab"):
        laptop.keyboard.press(key)
    expect(laptop.locator("#actions :focus")).to_have_count(1)
    reach(laptop, "Might defense")
    reach(laptop, "None", "ArrowRight")
    reach(laptop, "Roll")
    expect(laptop.locator(".result")).to_contain_text("Eased")
    laptop.keyboard.press("Escape")
    expect(laptop.locator("#defenses a").first).to_be_focused()


def enter(page, name):
    """Works a control by keyboard, and returns whatever has the focus afterwards."""
    roles = [page.get_by_role(role, name=name, exact=True) for role in ("button", "link")]
    roles[0].or_(roles[1]).last.press("Enter")
    settled(page)
    return page.locator(":focus")


def test_the_focus_stays_on_or_beside_what_was_pressed(laptop):
    page = laptop
    press(page, "Build a character", exact=False)
    for name in ("Swift", "Explorer", "Controls Beasts", "Tier 1: change"):
        press(page, name)
    expect(enter(page, "Tier 2")).to_have_text("Tier 2")
    # Undo appears where the button stood.
    press(page, "Abilities")
    expect(enter(page, "Choose for me")).to_have_text("Choose for me")
    unfold(page, "Flavor")
    for name in ("Combat", "Tier 2", "Skill Training", "Combat Prowess"):
        press(page, name)

    enter(page, "Choose Skill to train")
    expect(enter(page, "Riding")).to_have_text("Riding")
    expect(enter(page, "Riding")).to_have_text("Choose Skill to train")

    enter(page, "Choose what to give up")
    assert Axe().run(page).violations_count == 0
    expect(enter(page, "Give up Curious")).to_have_accessible_name("Take back Curious")
    expect(enter(page, "Take back Curious")).to_have_text("Choose what to give up")

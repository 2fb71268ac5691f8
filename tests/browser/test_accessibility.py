"""axe-core on every page and panel, light and dark, and on the narrowest phone."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.steps import press, tick, type_in

NARROW = {"width": 320, "height": 640}
LONG_NAME = "Maximiliana Wolfeschlegelsteinhausenbergerdorff the Unpronounceable"
SHEET_PANELS = (
    *("roll&task=attack:unarmed", "roll&task=skill:speed defense&difficulty=4", "result", "damage"),
    *("roll&task=attack:unarmed&damage_effort=6", "roll&task=companion-attack:beast-companion.1"),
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
# Else axe calls a control too small whenever it happens to be scrolled half under a pinned button.
UNPIN = "document.querySelectorAll('.pinned').forEach(e => e.style.position = 'static')"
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
        page.evaluate(UNPIN)
        for violation in axe.run(page, options=options).response["violations"]:
            faults.append((page.url, violation["id"], violation["nodes"][0]["html"][:150]))
        if page.evaluate(SCROLLS_SIDEWAYS):
            faults.append((page.url, "scrolls sideways"))
    assert not faults, "\n".join(map(str, faults))

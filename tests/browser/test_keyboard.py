"""Building and playing with the keyboard alone."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.steps import pool, press, settled, unfold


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

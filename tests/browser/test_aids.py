import re

from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.steps import press, type_in, within


def finding(page, label):
    term = page.locator("dt", has_text=re.compile(f"^{label}$"))
    return within(page).locator(".findings > div", has=term).locator("dd")


def test_a_procedure_is_walked_and_survives_a_reload(phone):
    phone.goto("/compendium/aid/opposed-ability/")
    expect(finding(phone, "Focus spent")).to_have_text("2")
    press(phone, "Next: Check the skill")
    type_in(phone, "Skill total", 13)
    expect(finding(phone, "Successes")).to_have_text("4")
    press(phone, "Next: Resist")
    type_in(phone, "Resistance total", 14)
    expect(finding(phone, "Resistance successes")).to_have_text("1")
    press(phone, "Next: See what is left")
    expect(finding(phone, "Effect")).to_have_text("+6 Power for 1 round")
    phone.reload()
    expect(finding(phone, "Effect")).to_have_text("+6 Power for 1 round")


def test_an_aid_is_pinned_to_a_sheet_and_rolled_into_its_history(phone):
    press(phone, "Surprise me", exact=False)
    press(phone, "More")
    press(phone, "Table aids")
    press(phone, "Pin Special Rolls")
    press(phone, "Close")
    press(phone, "Special Rolls")
    type_in(phone, "Die", 19)
    expect(finding(phone, "It brings")).to_have_text("A minor effect")
    press(phone, "Roll 1d20")
    expect(phone.locator("#logged")).to_contain_text("Written down")
    face = within(phone).get_by_label("Die").input_value()
    press(phone, "Close")
    expect(phone.locator("#recent")).to_contain_text(f"Special Rolls (Die {face}, rolled on 1d20)")


def test_an_aid_works_without_scripts(open_browser):
    page = open_browser(PHONE, "/compendium/aid/utility-escape/", java_script_enabled=False)
    page.get_by_label("Secure tier").fill("4")
    page.get_by_label("Your total").fill("14")
    page.get_by_label("Your total").press("Enter")
    expect(finding(page, "Progress made")).to_have_text("3")

from playwright.sync_api import expect

from tests.browser.steps import press, type_in, unfold

STEPS = ("Extra Effort", "Increasing Capabilities", "Moving Toward Perfection", "Skill Training")


def slot(page, id):
    return page.locator(f"#slot-{id}")


def test_a_flavored_character_goes_from_tier_1_to_6_and_changes_an_early_pick(laptop):
    page = laptop
    press(page, "Build a character", exact=False)
    for name in ("Strong", "Warrior", "Masters Weaponry", "Abilities"):
        press(page, name)
    unfold(page, "Flavor")
    for name in ("Stealth", "Danger Sense"):
        press(page, name)
    press(page, "Choose what to give up")
    press(page, "Give up Bash")
    expect(page.get_by_role("group", name="trade away")).to_contain_text("Gave up Bash")
    press(page, "Finish for me")
    expect(page.locator(".who")).to_contain_text("with Stealth flavor")

    page.click("#xp")
    type_in(page, "Award", 80)
    press(page, "Add")
    press(page, "Advance, 4 XP")
    for tier in range(2, 7):
        expect(page.get_by_role("heading", level=1)).to_have_text(f"Tier {tier}")
        for step in STEPS:
            press(page, f"Buy {step} for 4 XP")
        picks = slot(page, f"tier-{tier}-type-abilities")
        if tier == 2:
            press(page, "Skill With Defense", picks)
            press(page, "Might defense", picks)
        if tier == 5:
            press(page, "Mastery With Defense", picks)
            press(page, "Might defense", picks)
        press(page, "Choose for me")
        expect(page.locator("#gained")).to_contain_text(f"Effort {tier - 1} → {tier}")
        if tier < 6:
            press(page, f"Tier {tier + 1}")
    press(page, "Back to the sheet")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Tier 6")
    expect(page.locator("#xp b")).to_have_text("0")
    expect(page.locator("#defenses li", has_text="Might defense")).to_contain_text("Specialized")
    expect(page.locator("#problems")).to_have_count(0)

    page.goto(page.url + "build/tier-2/")
    picks = slot(page, "tier-2-type-abilities")
    press(page, "Intellect defense", picks.get_by_role("group", name="Defense to train"))
    # Mastery at tier 5 rested on that training, so it is asked again and not dropped.
    press(page, "Might defense", page.locator("#unfit"), exact=False)
    expect(page.get_by_role("heading", level=1)).to_have_text("Tier 5")
    mastery = page.locator("article", has_text="Mastery With Defense").first
    expect(mastery).to_contain_text("You must be trained in it first")
    press(page, "Intellect defense", mastery)
    press(page, "Back to the sheet")
    expect(page.locator("#defenses li", has_text="Intellect defense")).to_contain_text(
        "Specialized"
    )

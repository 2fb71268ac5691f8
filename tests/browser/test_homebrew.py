"""A GM writes a focus, a player builds with it, the GM deletes it, and the sheet is still whole."""

import re

from playwright.sync_api import expect

from tests.browser.steps import press, settled, tick, type_in, unfold

FOCUS = "Walks the Moon Road"


def group(scope, name):
    return scope.get_by_role("group", name=re.compile(f"^{name}")).first


def add_effect(page, scope, effect):
    adder = scope.locator("> .adder")
    adder.get_by_role("combobox").select_option(label=effect)
    press(page, "Add", adder)
    return scope.locator("> .member").last


def name_ability(page, tier, part, name, button="Add"):
    picks = group(group(page, f"Tier {tier}"), part)
    picks.get_by_role("combobox").fill(name)
    press(page, button, picks)
    expect(picks.get_by_role("button", name=f"Remove {name}")).to_be_visible()
    expect(picks.get_by_role("combobox")).to_be_empty()


def start_pack(gm):
    gm.goto("/compendium/")
    press(gm, "Homebrew")
    type_in(gm, "Name of the pack", "Moon Road")
    press(gm, "Start")
    expect(gm.get_by_role("heading", level=1)).to_have_text("Moon Road")


def start_entry(gm, kind, name):
    tick(gm, re.compile(f"^{kind}"))
    type_in(gm, "Its name", name)
    press(gm, "Write it")
    expect(gm.get_by_role("heading", level=1)).to_have_text(name)


def write_focus(gm):
    start_entry(gm, "Focus", FOCUS)
    type_in(gm, "Description", "You travel by moonlight.")
    expect(gm.locator("#preview")).to_contain_text("You travel by moonlight.")
    gm.get_by_label("Get suggestions").select_option("Movement expertise")
    second = group(gm, "Tier 2")
    second.get_by_text("Suggestions").click()
    press(gm, "Add", second.locator(".ideas"), exact=False)
    expect(second.locator(".pick")).to_have_count(1)
    name_ability(gm, 3, "Chooses one of", "Hover")
    name_ability(gm, 3, "Chooses one of", "Ward")
    name_ability(gm, 1, "Gains", "Moon Skin", "Write new")

    press(gm, "Moon Skin", group(gm, "Tier 1"))
    type_in(gm, "What it does", "Pale light hardens around you.")
    effect = add_effect(gm, group(gm, "Effects"), "Pool, Edge, Armor or the like")
    effect.get_by_label("What changes").select_option(label="Luck Pool")
    effect.get_by_label("By", exact=True).fill("7")
    expect(gm.locator("#preview")).to_contain_text("+7 Luck")
    press(gm, "Done")


def assert_whole(player):
    expect(player.locator(".who")).to_contain_text(FOCUS)
    expect(player.locator("#pool-luck")).to_contain_text("7")
    expect(player.locator("main")).to_contain_text("Pale light hardens around you.")
    expect(player.locator("#prompts")).not_to_contain_text(
        re.compile("to make or mend|on the rules")
    )


def test_a_character_outlives_the_focus_that_its_gm_wrote(laptop, phone):
    gm, player = laptop, phone
    press(gm, "Run a party", exact=False)
    gm.wait_for_url("**/p/**")
    start_pack(gm)
    write_focus(gm)
    pack = gm.url
    press(gm, "Turn on in its rules")
    tick(gm, "Moon Road")

    player.goto(gm.locator("input[value*='/join/']").first.input_value())
    press(player, "Build a character", exact=False)
    for choice in ("Strong", "Warrior", FOCUS):
        player.get_by_role("button", name=choice, exact=True).click()
        settled(player)
    press(player, "Review")
    press(player, "Finish for me", exact=False)
    assert_whole(player)

    gm.goto(pack)
    press(gm, FOCUS)
    press(gm, "Delete")
    expect(gm.get_by_text("The bin (1)")).to_be_visible()
    player.reload()
    assert_whole(player)

    press(gm, "Move the pack to the bin")
    unfold(gm, "The bin")
    press(gm, "Delete for good", exact=False)
    expect(gm.get_by_text("The bin")).to_have_count(0)
    player.reload()
    assert_whole(player)


def test_typed_values_stay_with_their_effect_when_another_is_removed(phone):
    start_pack(phone)
    start_entry(phone, "Descriptor", "Moonlit")
    effects = group(phone, "Effects")
    for skill in ("climbing", "singing"):
        effect = add_effect(phone, effects, "Skill or inability")
        effect.get_by_role("combobox", name="Skill", exact=True).fill(skill)
    press(phone, "Remove Skill or inability")
    expect(effects.get_by_role("combobox", name="Skill", exact=True)).to_have_value("singing")
    expect(phone.locator("#preview .facts")).to_have_text("Trained: singing")
    press(phone, "Undo")
    expect(effects.locator(".member")).to_have_count(2)


def test_the_editor_works_without_javascript(open_browser):
    gm = open_browser(java_script_enabled=False)
    start_pack(gm)
    start_entry(gm, "Ability", "Moon Skin")
    add_effect(gm, group(gm, "Effects"), "Pool, Edge, Armor or the like")
    expect(gm.locator("#preview")).to_contain_text("+2 Might")

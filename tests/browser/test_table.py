from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.steps import paper_character, pool, press, tick, type_in, unfold


def roll(page, die):
    unfold(page, "Real die")
    type_in(page, "My d20 shows", die)
    page.locator("dialog button.primary").click()
    expect(page.locator(".result .face")).to_have_text(str(die))


def card(gm, name):
    return gm.locator(".member", has_text=name)


def test_an_evening_with_a_gm_and_two_players(laptop, open_browser):
    gm = laptop
    press(gm, "Run a party", exact=False)
    type_in(gm, "The party's name", "The Lantern Company")
    type_in(gm, "Ready-made characters", 1)
    press(gm, "Make at random")
    link = gm.locator("[name=link]").input_value()
    press(gm, "Table")

    asha = open_browser(PHONE)
    paper_character(asha, "Asha")
    asha.goto(link)
    press(asha, "Bring Asha")
    other = open_browser(PHONE, link)
    name = other.locator("article h3").inner_text().split("\n")[0].removesuffix("Tier 1").strip()
    press(other, f"Play {name}")
    expect(card(gm, "Asha")).to_contain_text("Hale")
    expect(card(gm, name)).to_contain_text("Hale")

    press(gm, "Add foes")
    type_in(gm, "Name", "Ghoul")
    press(gm, "Add")
    type_in(gm, "Name this encounter", "The crypt")
    press(gm, "Set aside")
    expect(gm.locator("#foes article")).to_have_count(0)
    press(gm, "Bring in The crypt")
    press(gm, "Initiative")
    for player, die in ((asha, 15), (other, 1)):
        press(player, "Roll Initiative for the GM")
        roll(player, die)
        press(player, "Done")
    expect(gm.locator("#order li").first).to_contain_text("Asha")
    expect(gm.locator("#waiting")).to_contain_text(f"{name} rolled a free GM intrusion")

    press(gm, "Attack with Ghoul", exact=False)
    tick(gm, "Asha")
    press(gm, "Attack")
    press(asha, "Roll Speed defense for the GM")
    roll(asha, 2)
    press(asha, "Ghoul hits", exact=False)
    expect(card(gm, "Asha")).to_contain_text("8/10")
    press(asha, "Broadsword", exact=False)
    roll(asha, 18)
    press(asha, "Done")
    press(gm, "Hit Ghoul")
    expect(gm.locator("#foes")).to_contain_text("Health 0/6")
    press(gm, "Undo: Ghoul is down")
    expect(gm.locator("#foes")).to_contain_text("Health 6/6")
    press(gm, "Hurt or change Ghoul")
    type_in(gm, "Damage to it", 6)
    press(gm, "Hurt it")
    press(gm, "End the encounter")
    expect(gm.locator("#foes article")).to_have_count(0)

    press(gm, "Intrude")
    tick(gm, "Asha")
    type_in(gm, "What happens", "The floor gives way.")
    press(gm, "Offer it for 2 XP")
    expect(asha.locator("#calls")).to_contain_text("The floor gives way.")
    press(asha, f"Accept, 1 XP to {name}")
    expect(other.locator("#xp b")).to_have_text("1")

    press(gm, "Loot")
    tick(gm, "Asha")
    tick(gm, "Unidentified")
    gm.get_by_role("searchbox").fill("catholicon")
    press(gm, "Give Catholicon")
    expect(asha.locator("#cyphers")).to_contain_text("Unidentified cypher")
    assert "Catholicon" not in asha.content()
    press(gm, "Asha", gm.locator("#members"))
    press(gm, "Reveal Catholicon")
    press(gm, "Close")
    expect(asha.locator("#cyphers")).to_contain_text("Catholicon")

    # The award arrives while Asha's player is in mid-sentence and the other phone is asleep.
    notes = asha.get_by_label("Notes")
    notes.press_sequentially("Ghouls fear ")
    other.context.set_offline(True)
    press(gm, "XP")
    type_in(gm, "XP each", 2)
    press(gm, "Award")
    expect(asha.locator("#xp b")).to_have_text("3")
    expect(asha.locator("#alerts")).to_contain_text("GM: Gained 2 XP")
    with asha.expect_response(lambda reply: "fire" in (reply.request.post_data or "")):
        asha.keyboard.type("fire")
    expect(notes).to_have_value("Ghouls fear fire")
    expect(asha.locator("body")).not_to_have_attribute("aria-busy", "true")
    expect(asha.locator("#alerts")).to_contain_text("GM: Gained 2 XP")  # saving left it there
    expect(other.locator("#xp b")).to_have_text("1")
    other.context.set_offline(False)
    expect(other.locator("#xp b")).to_have_text("3")

    press(other, "Party")
    expect(other.locator("#log")).to_contain_text("Ghoul is down")
    expect(pool(asha, "might")).to_have_text("8/10")


def test_six_characters_fit_a_laptop_screen(laptop):
    press(laptop, "Run a party", exact=False)
    tick(laptop, "6", "Starting tier")
    press(laptop, "Make at random")
    press(laptop, "Table")
    expect(laptop.locator(".member")).to_have_count(6)
    expect(laptop.locator(".member").last).to_be_in_viewport(ratio=1)


def test_the_gm_rolls_for_an_absent_player(laptop, phone):
    gm = laptop
    press(gm, "Run a party", exact=False)
    link = gm.locator("[name=link]").input_value()
    paper_character(phone, "Asha")
    phone.goto(link)
    press(phone, "Bring Asha")
    expect(phone.locator("#sheet")).to_be_visible()
    press(gm, "Table")
    table = gm.url

    def roll_for_asha(task, die):
        press(gm, f"Roll {task} for Asha")
        expect(gm.locator("dialog[open]")).to_contain_text(task)
        roll(gm, die)
        gm.goto(table)

    press(gm, "Initiative")
    roll_for_asha("Initiative", 15)
    expect(gm.locator("#order li").first).to_have_text("15 Asha")
    press(gm, "Add foes")
    type_in(gm, "Name", "Ghoul")
    press(gm, "Add")
    press(gm, "Attack with Ghoul", exact=False)
    tick(gm, "Asha")
    press(gm, "Attack")
    roll_for_asha("Speed defense", 16)
    expect(gm.locator("#waiting")).to_contain_text("Asha 16: success")


def test_the_invitation_is_copied_with_one_touch(phone):
    press(phone, "Run a party", exact=False)
    press(phone, "Copy")
    expect(phone.locator("#alerts")).to_have_text("Copied")
    name = phone.get_by_label("The party's name")
    name.fill("")
    name.press("Control+v")
    expect(name).to_have_value(phone.locator("[name=link]").input_value())

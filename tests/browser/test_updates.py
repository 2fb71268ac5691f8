"""What an open page keeps, and lets go of, as replies arrive or fail to."""

from playwright.sync_api import expect

from tests.browser.steps import paper_character, press, tick, type_in


def test_a_tick_stays_with_its_character_when_the_list_changes(laptop):
    press(laptop, "Run a party", exact=False)
    type_in(laptop, "Ready-made characters", 3)
    press(laptop, "Make at random")
    setup = laptop.context.new_page()
    setup.goto(laptop.url)
    press(laptop, "Table")
    press(laptop, "Damage")
    boxes = laptop.locator("dialog [name=who]")
    second = boxes.nth(1).input_value()
    boxes.nth(1).check()
    press(setup, "Remove", exact=False)
    expect(boxes).to_have_count(2)
    expect(laptop.locator("dialog [name=who]:checked")).to_have_value(second)


def test_a_choice_in_a_menu_stays_when_the_menu_changes(phone):
    paper_character(phone, "Ray")
    other = phone.context.new_page()
    other.goto(phone.url + "?panel=own&kind=pool")
    press(phone, "Add a condition")
    target = phone.get_by_label("What it changes")
    target.select_option("edge.speed")
    other.locator("#own-pool [name=name]").fill("Luck")
    press(other, "Add", other.locator("#own-pool"))
    expect(target).to_contain_text("Luck Pool")
    expect(target).to_have_value("edge.speed")


def test_a_new_first_option_does_not_take_the_choice(phone):
    chosen = phone.evaluate("""async () => {
        const { morph } = await import(document.querySelector("[src$='morph.js']").src);
        const [old, fresh] = ["<option>Bo<option>Cy", "<option>Ann<option>Bo<option>Cy"].map(
            (innerHTML) => Object.assign(document.createElement("select"), { innerHTML }));
        old.value = "Cy";
        morph(old, fresh, () => false);
        return old.value;
    }""")
    assert chosen == "Cy"


def test_as_last_time_sets_controls_that_were_touched(phone):
    paper_character(phone, "Ray")
    press(phone, "Broadsword", phone.locator("#actions"), exact=False)
    tick(phone, "2", "Assets")
    phone.locator("dialog button.primary").click()
    press(phone, "Done")
    press(phone, "Broadsword", phone.locator("#actions"), exact=False)
    tick(phone, "2", "Assets")
    tick(phone, "0", "Assets")
    press(phone, "As last time: 2 assets")
    expect(phone.locator("[name=assets]:checked")).to_have_value("2")


def test_a_save_that_gets_through_withdraws_the_offer_to_retry(phone):
    paper_character(phone, "Ray")
    phone.context.set_offline(True)
    for words in ("The key", "The key is under"):
        type_in(phone, "Notes", words)
    expect(phone.get_by_role("alert")).to_have_count(1)
    press(phone, "Spend 1 Might")
    phone.context.set_offline(False)
    type_in(phone, "Notes", "The key is under the mat.")
    expect(phone.get_by_role("alert")).to_have_count(1)
    press(phone, "Try again")
    expect(phone.locator("#pool-might .points")).to_have_text("9/10")
    expect(phone.get_by_role("alert")).to_have_count(0)


def test_a_later_search_replaces_one_that_failed(phone):
    phone.goto("/compendium/")
    search = phone.get_by_role("searchbox")
    phone.context.set_offline(True)
    search.fill("fir")
    expect(phone.get_by_role("alert")).to_have_count(1)
    phone.context.set_offline(False)
    search.fill("fire")
    expect(phone.locator("#found")).to_be_visible()
    expect(phone.get_by_role("alert")).to_have_count(0)


def test_a_closed_panel_stays_closed_when_an_earlier_reply_comes(phone):
    paper_character(phone, "Ray")
    press(phone, "Broadsword", phone.locator("#actions"), exact=False)
    held = []
    phone.route("**/c/**", lambda route: held.append(route))
    with phone.expect_request("**/c/**"):
        phone.locator("[name=assets][value='1']").check()
    phone.get_by_role("link", name="Close").click()
    with phone.expect_request("**/c/**"):
        held[0].continue_()
    assert phone.locator("dialog").count() == 0 and "panel" not in phone.url
    phone.unroute_all(behavior="ignoreErrors")

import pytest
from playwright.sync_api import expect

from tests.browser.steps import pool, press, settled, tick, type_in, unfold


@pytest.fixture
def ray(phone):
    """Pools 17/13/8, Might Edge 1, a medium knife and light armor."""
    phone.goto("/paper/")
    typed = {"Name": "Ray", "Type": "Warrior", "Might Pool": 17, "Speed Pool": 13, "Might Edge": 1}
    for label, text in (
        typed | {"XP": 1, "Weapons, armor": "Combat knife, Leather jerkin"}
    ).items():
        type_in(phone, label, text)
    press(phone, "Make the sheet")
    expect(phone.locator("#sheet")).to_be_visible()
    return phone


def track(page):
    return page.locator("#track [aria-current]")


def take(page, points):
    press(page, "Damage")
    type_in(page, "Points, before Armor", points)
    press(page, "Take it")


def test_the_first_screen_of_a_phone_holds_the_vitals(ray):
    for id in ("pool-might", "pool-intellect", "xp", "track", "recoveries"):
        expect(ray.locator(f"#{id}")).to_be_in_viewport(ratio=1)
    ray.locator("[popovertarget=parts-armor]").click()
    expect(ray.locator("#parts-armor")).to_contain_text("Leather jerkin +1")


def test_an_attack_with_effort_takes_three_touches(ray):
    press(ray, "Combat knife", exact=False)
    tick(ray, "2 Might", "Levels of Effort to hit")
    press(ray, "Roll · 2 Might")
    expect(ray.locator(".result")).to_contain_text("damage")
    expect(pool(ray, "might")).to_have_text("15/17")  # the seeded die is no 20, which would refund


def test_a_fight_from_hale_to_debilitated_and_back(ray):
    press(ray, "Speed defense", exact=False)
    ray.get_by_role("combobox", name="Difficulty").select_option("4")
    expect(ray.locator(".efforts label").first).to_contain_text("45%")
    tick(ray, "4 Speed")
    expect(ray.locator(".efforts label").nth(1)).to_contain_text("60%")
    unfold(ray, "Real die")
    type_in(ray, "My d20 shows", 8)
    press(ray, "Roll 9 or more · 4 Speed")
    expect(ray.locator(".result")).to_contain_text("Failure")
    type_in(ray, "Real die", 19)
    press(ray, "Reroll for 1 XP", exact=False)
    expect(ray.locator(".result")).to_contain_text("Success")
    expect(ray.locator(".result")).to_contain_text("minor effect")
    press(ray, "Done")
    expect(pool(ray, "speed")).to_have_text("9/13")

    take(ray, 18)
    expect(track(ray)).to_have_text("Impaired")
    press(ray, "Combat knife", exact=False)
    expect(ray.locator(".efforts label").nth(1)).to_contain_text("5 Speed")
    press(ray, "Close")
    take(ray, 11)
    expect(track(ray)).to_have_text("Debilitated")
    expect(pool(ray, "intellect")).to_have_text("7/8")

    take(ray, 30)
    expect(ray.get_by_role("alert")).to_contain_text("This kills Ray")
    press(ray, "Yes, do it")
    expect(track(ray)).to_have_text("Dead")
    press(ray, "Undo", ray.locator("#alerts"))
    expect(track(ray)).to_have_text("Debilitated")

    press(ray, "Rest")
    type_in(ray, "real d6", 3)
    press(ray, "Rest one action")
    press(ray, "Regain them")
    expect(track(ray)).to_have_text("Hale")
    expect(pool(ray, "might")).to_have_text("2/17")
    expect(ray.locator("#recoveries .next")).to_have_text("Ten minutes")


def test_a_double_tap_pays_once_but_each_step_counts(ray):
    press(ray, "Add a condition")
    ray.get_by_role("button", name="Dazed").dblclick()
    settled(ray)
    press(ray, "Combat knife", exact=False)
    tick(ray, "2 Might", "Levels of Effort to hit")
    unfold(ray, "Real die")
    type_in(ray, "My d20 shows", 5)
    ray.get_by_role("button", name="Roll · 2 Might").dblclick(delay=60)
    expect(ray.locator(".result .face")).to_have_text("5")
    press(ray, "Done")
    ray.get_by_role("button", name="Spend 1 Speed").click(click_count=3)
    expect(pool(ray, "speed")).to_have_text("10/13")
    expect(pool(ray, "might")).to_have_text("15/17")
    expect(ray.locator("#conditions li")).to_have_count(1)


def test_with_the_server_stopped_a_touch_fails_and_the_retry_works(ray, site):
    site.stop()
    try:
        press(ray, "Spend 1 Might")
        expect(ray.get_by_role("alert")).to_contain_text("did not reach the server")
        expect(pool(ray, "might")).to_have_text("17/17")
    finally:
        site.start()
    press(ray, "Try again")
    expect(pool(ray, "might")).to_have_text("16/17")


def test_a_lost_reply_is_retried_and_pays_once(ray):
    def lose_the_reply(route):
        route.fetch()
        route.abort()

    ray.route(ray.url, lose_the_reply, times=1)
    press(ray, "Spend 1 Might")
    press(ray, "Try again")
    ray.reload()
    expect(pool(ray, "might")).to_have_text("16/17")


def test_notes_save_as_they_are_typed(ray):
    ray.get_by_label("Notes").press_sequentially("The key is under ", delay=10)
    expect(ray.locator("#recent")).to_contain_text("Edited the notes")
    ray.get_by_label("Notes").press_sequentially("the mat.", delay=10)
    press(ray, "Effortless")
    press(ray, "Ray")
    expect(ray.get_by_label("Notes")).to_have_value("The key is under the mat.")
    expect(ray.locator("#story blockquote")).to_have_count(0)


def test_words_typed_just_before_a_reload_are_kept(ray):
    ray.get_by_label("Notes").fill("Last words")
    ray.reload()
    expect(ray.get_by_label("Notes")).to_have_value("Last words")


def test_a_reload_or_going_back_returns_to_the_same_place(ray):
    for leave_and_return in (ray.reload, lambda: (ray.goto("/compendium/"), ray.go_back())):
        ray.evaluate("scrollTo(0, 1000)")
        leave_and_return()
        ray.wait_for_function("() => scrollY === 1000")


def test_the_whole_sheet_shows_though_its_scripts_never_come(ray):
    ray.route("**/*.js", lambda route: route.abort())
    ray.reload()
    expect(ray.get_by_label("Notes")).to_be_visible()

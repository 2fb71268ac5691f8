from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.steps import press, settled, type_in, unfold

PASSWORD = "amber lantern road"


def test_a_guest_links_a_phone_signs_up_and_recovers(laptop, open_browser):
    press(laptop, "Surprise me", exact=False)
    laptop.wait_for_url("**/c/*/")
    laptop.goto("/")
    name = laptop.get_by_role("article").get_by_role("link").inner_text()
    expect(laptop.get_by_text("belong to this browser")).to_be_visible()
    press(laptop, "Keep them")
    press(laptop, "Link a device")
    phone = open_browser(PHONE, laptop.get_by_label("Link", exact=True).input_value())
    press(phone, "Open them here")
    expect(phone.get_by_role("link", name=name)).to_be_visible()

    press(laptop, "Close")
    press(laptop, "Create an account")
    type_in(laptop, "Name", "Journeyer")
    type_in(laptop, "Password", PASSWORD)
    type_in(laptop, "The same again", "a slip")
    press(laptop, "Create the account")
    expect(laptop.get_by_role("alert")).to_contain_text("match")
    laptop.wait_for_timeout(500)  # or the second press would count as a double tap
    type_in(laptop, "The same again", PASSWORD)
    press(laptop, "Create the account")
    code = laptop.locator(".code").inner_text()
    press(laptop, "I have written it down")
    press(laptop, "Sign out")

    press(laptop, "Sign in")
    press(laptop, "Lost your password or your browser?")
    type_in(laptop, "Recovery code", code)
    press(laptop, "Use the code")
    type_in(laptop, "New password", "quiet copper harbor")
    type_in(laptop, "The same again", "quiet copper harbor")
    press(laptop, "Set it and sign in")
    press(laptop, "I have written it down")
    press(laptop, "Effortless")
    expect(laptop.get_by_role("link", name=name)).to_be_visible()
    phone.reload()
    expect(phone.get_by_role("link", name="Sign in")).to_be_visible()


def test_too_large_a_picture_gets_a_plain_answer(phone):
    press(phone, "Surprise me", exact=False)
    phone.wait_for_url("**/c/*/")
    phone.goto(phone.url + "?panel=more")
    unfold(phone, "Portrait")
    picture = {"name": "huge.png", "mimeType": "image/png", "buffer": bytes(21 * 2**20)}
    phone.get_by_label("Picture").set_input_files(picture)
    press(phone, "Use it")
    settled(phone)
    expect(phone.get_by_text("at most 20 MB")).to_be_visible()

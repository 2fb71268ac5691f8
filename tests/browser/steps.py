"""What a user does, in a word."""

from playwright.sync_api import expect


def settled(page):
    expect(page.locator("body")).not_to_have_attribute("aria-busy", "true")
    page.wait_for_load_state()


def within(page):
    """The open panel if there is one, since the page behind it cannot be touched."""
    panel = page.locator("dialog[open]")
    return panel if panel.count() else page


def press(page, name, scope=None, exact=True):
    scope = scope or within(page)
    roles = [scope.get_by_role(role, name=name, exact=exact) for role in ("button", "link")]
    roles[0].or_(roles[1]).first.click()
    settled(page)


def tick(page, name, group=None):
    scope = within(page).get_by_role("group", name=group) if group else within(page)
    roles = [scope.get_by_role(role, name=name) for role in ("radio", "checkbox")]
    roles[0].or_(roles[1]).first.check()
    # A live form is sent from a timer, and timers run in order. Without scripts there is none.
    page.evaluate("window.htmx && new Promise(done => setTimeout(done))")
    settled(page)


def type_in(page, label, text):
    field = within(page).get_by_label(label, exact=False).first
    field.fill(str(text))
    field.blur()
    settled(page)


def unfold(page, text):
    within(page).locator("summary", has_text=text).first.click()


def pool(page, stat):
    return page.locator(f"#pool-{stat} .points")


def paper_character(page, name):
    page.goto("/paper/")
    for label, text in {"Name": name, "Type": "Warrior", "Weapons, armor": "Broadsword"}.items():
        type_in(page, label, text)
    press(page, "Make the sheet")
    expect(page.locator("#sheet")).to_be_visible()

"""A real server in its own process, and Chromium. Journeys use nothing but the site's pages."""

import os
import secrets
import shutil
from urllib.parse import urlsplit

import psycopg
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.site import Site

PHONE, LAPTOP = {"width": 390, "height": 844}, {"width": 1280, "height": 800}
expect.set_options(timeout=15_000)


@pytest.fixture(scope="module")
def browser():
    # A module at a time: while Playwright runs, Django refuses to use its database.
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("Chromium is not on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    url = os.environ.get("TEST_DATABASE_URL", "")
    if url:
        name = f"journeys_{secrets.token_hex(4)}"
        with psycopg.connect(url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        url = urlsplit(url)._replace(path=f"/{name}").geturl()
    folder = tmp_path_factory.mktemp("site")
    site = Site(folder, DATABASE_URL=url, DJANGO_SETTINGS_MODULE="tests.browser.settings")
    site.start()
    yield site
    site.stop()


@pytest.fixture
def open_browser(browser, site):
    """Opens a browser that has never seen the site. Any script or policy error fails the test."""
    contexts, errors = [], []

    def open_browser(viewport=LAPTOP, path="/", **options):
        contexts.append(browser.new_context(viewport=viewport, base_url=site.url, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda line: "Security Policy" in line.text and errors.append(line.text))
        page.goto(path)
        return page

    yield open_browser
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def phone(open_browser):
    return open_browser(PHONE)


@pytest.fixture
def laptop(open_browser):
    return open_browser(LAPTOP)

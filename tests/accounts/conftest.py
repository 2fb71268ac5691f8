import pytest

from tests.accounts.people import sign_up
from tests.helpers import Visitor


@pytest.fixture(autouse=True)
def quick_hashing(settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]


@pytest.fixture
def configure(settings):
    def configure(**changes):
        for name, value in changes.items():
            patch.setattr(settings.CONFIG, name, value)

    with pytest.MonkeyPatch.context() as patch:
        yield configure


@pytest.fixture
def ada(db):
    """A browser signed in to the account “ada”, with the recovery code that it was shown."""
    browser = Visitor()
    browser.code = sign_up(browser, "ada", email="ada@example.com")
    browser.person.refresh_from_db()
    return browser

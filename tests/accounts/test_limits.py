import pytest
from django.test import RequestFactory
from django.urls import reverse
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from accounts import throttle
from accounts.devices import COOKIE
from accounts.models import Device, Person, Tally
from builder import starting
from effortless.people.account import operations
from parties.models import Party
from sheets import allowance
from sheets.models import Character
from tests.accounts.people import fresh, who
from tests.compendium.homebrew import MOON_ROAD, imported, upload

pytestmark = pytest.mark.django_db


def begin(browser):
    return browser.post(reverse("new"), {"op": "begin"})


def test_a_refused_request_leaves_no_guest():
    response = fresh().post(reverse("new"), {"op": "nonsense"})
    assert response.status_code == 422 and COOKIE not in response.cookies
    assert not Person.objects.exists() and not Device.objects.exists()


def test_a_failed_request_leaves_no_guest(monkeypatch):
    monkeypatch.setattr(starting, "new_build", lambda *_: 1 / 0)
    browser = fresh()
    browser.raise_request_exception = False
    assert begin(browser).status_code == 500 and not Person.objects.exists()


def test_a_guest_whose_character_was_saved_before_a_failure_keeps_it(monkeypatch):
    monkeypatch.setattr("sheets.pages.go", lambda *_: 1 / 0)
    browser = fresh()
    browser.raise_request_exception = False
    assert begin(browser).status_code == 500
    assert Character.objects.get().owner == who(browser)


def test_characters_a_person_count_the_bin(owner, stranger, monkeypatch):
    monkeypatch.setattr(allowance, "MOST_CHARACTERS", 2)
    ray, old = owner.character(), owner.character()
    owner.do(old, "bin")
    assert "can keep 2 characters" in begin(owner).text
    owner.do(ray, "copy", 422)
    assert begin(stranger).status_code == 303
    owner.do("/account/", "empty_bin", confirmed=1)
    assert begin(owner).status_code == 303


def test_parties_a_person(owner, monkeypatch):
    monkeypatch.setattr(allowance, "MOST_PARTIES", 1)
    owner.do("/p/new/", "found")
    assert "can keep 1 parties" in owner.do("/p/new/", "found", 422).text
    assert Party.objects.count() == 1


@pytest.mark.parametrize("rate", [throttle.CREATIONS, throttle.NEW_BROWSERS])
def test_creation_is_counted_by_address_and_by_the_hour(rate, monkeypatch):
    monkeypatch.setattr(rate, "most", 2)
    replies = [begin(fresh()) for _ in range(3)]
    assert [reply.status_code for reply in replies] == [303, 303, 429]
    assert "Try again in 60 minutes" in replies[2].text
    assert Person.objects.count() == Character.objects.count() == 2
    assert begin(fresh("192.0.2.2")).status_code == 303
    Tally.objects.update(until=timezone.now())
    assert begin(fresh()).status_code == 303


def test_parties_and_packs_count_as_creations(owner, monkeypatch):
    monkeypatch.setattr(throttle.CREATIONS, "most", 1)
    imported(owner)
    owner.do("/p/new/", "found", 429)
    assert upload(owner, MOON_ROAD).status_code == 429


def test_old_counts_are_swept_away():
    throttle.SIGN_UPS.count("a")
    Tally.objects.update(until=timezone.now())
    throttle.SIGN_UPS.count("b")
    assert Tally.objects.count() == 1


@pytest.mark.parametrize(
    ("https", "peer", "forwarded", "address"),
    [
        (False, "192.0.2.1", "198.51.100.1", "192.0.2.1"),
        (True, "192.0.2.1", "203.0.113.9, 198.51.100.1", "198.51.100.1"),
        (False, "2001:db8:0:1:2:3:4:5", "", "2001:db8:0:1::/64"),
        (False, "::ffff:192.0.2.7", "", "192.0.2.7"),
    ],
)
def test_a_client_cannot_choose_its_address(configure, https, peer, forwarded, address):
    configure(https=https)
    request = RequestFactory().get("/", REMOTE_ADDR=peer, HTTP_X_FORWARDED_FOR=forwarded)
    assert throttle.address_of(request) == address


@pytest.mark.parametrize(
    ("path", "kind", "most"),
    [
        ("/sign-in/", "application/x-www-form-urlencoded", 2),
        ("/c/any/portrait", "multipart/form-data; boundary=x", 20),
        ("/import/", "multipart/form-data; boundary=x", 16),
        ("/homebrew/import/", "multipart/form-data; boundary=x", 2),
    ],
)
def test_too_large_a_request_is_refused_unread(path, kind, most):
    browser = fresh()
    browser.handler.enforce_csrf_checks = True
    browser.get("/")
    # The body is far shorter than it claims, so the test client would fail any read of it.
    response = browser.generic("POST", path, "x", kind, CONTENT_LENGTH=str((most + 1) * 2**20))
    assert response.status_code == 413 and f"at most {most} MB" in response.text


FIELDS = [
    "username",
    "password",
    "password1",
    "password2",
    "new_password1",
    "new_password2",
    "email",
    "code",
    "sure",
]


@given(
    path=st.sampled_from(["/account/", "/sign-in/", "/sign-up/", "/recover/", "/reset/"]),
    op=st.sampled_from(sorted(operations.functions)),
    fields=st.fixed_dictionaries(
        dict.fromkeys(FIELDS, st.text(max_size=12) | st.sampled_from(["\0", "é" * 300, "<x-y>"]))
    ),
)
def test_no_input_breaks_a_form(ada, configure, path, op, fields):
    configure(mail_host="127.0.0.1")
    response = ada.post(path, {"op": op, **fields})
    assert response.status_code < 500 and "<x-y>" not in response.text

import re
from datetime import datetime, timedelta

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.utils import timezone

from accounts import throttle
from accounts.devices import COOKIE, visitor
from accounts.models import Device, Key, Person, Tally
from sheets.models import Character
from srd_data.models import HomebrewPack
from tests.accounts.people import (
    NEW,
    NEW_PASSWORD,
    PASSWORD,
    code_in,
    fresh,
    link_in,
    opens,
    sign_in,
    sign_up,
    signed_in,
    who,
)

pytestmark = pytest.mark.django_db


def test_visiting_makes_no_rows():
    accounts = ("/sign-in/", "/sign-up/", "/recover/", "/account/", "/link/nothing/")
    for path in ("/", "/compendium/", "/paper/", *accounts):
        assert COOKIE not in fresh().get(path).cookies
    assert not any(model.objects.exists() for model in (Person, Device, Key, Tally))


def test_a_browser_is_recognised_in_one_query(owner, rf, django_assert_num_queries):
    request = rf.get("/")
    request.COOKIES[COOKIE] = owner.cookies[COOKIE].value
    with django_assert_num_queries(1):
        assert visitor(request) == visitor(request) == owner.person


def test_signing_up_keeps_characters_and_linked_devices_under_a_new_cookie(owner):
    ray, phone, old = owner.character(), fresh(), owner.cookies[COOKIE].value
    phone.post(link_in(owner.do("/account/", "link_device")))
    sign_up(owner, "Ada")
    assert opens(owner, ray) and opens(phone, ray) and opens(signed_in("ADA"), ray)
    phone.cookies[COOKIE] = old
    assert not opens(phone, ray)


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"username": "ADA"}, "already exists"),
        ({"username": "<b>"}, "valid username"),
        ({"username": "İ" * 150}, "Name:"),
        ({"username": "a\0b"}, "Name:"),
        ({"password1": "password", "password2": "password"}, "too common"),
        ({"password1": "x7!q", "password2": "x7!q"}, "too short"),
        ({"password2": "another"}, "match"),
        ({"email": "nowhere"}, "valid email"),
    ],
)
def test_a_bad_sign_up_says_why_and_makes_nobody(ada, fields, said):
    good = {"username": "bo", "password1": PASSWORD, "password2": PASSWORD}
    response = fresh().post("/sign-up/", good | fields)
    assert response.status_code == 422 and said in response.text
    assert Person.objects.count() == 1


def test_signing_in_brings_everything_that_the_guest_had(ada, owner, gm):
    shared, own, other = ada.party(), owner.party(), gm.party()
    shared.gms.add(owner.person)
    ray, borrowed, hers = owner.character(), gm.character(party=other), ada.character(party=other)
    Character.objects.filter(id__in=(borrowed.id, hers.id)).update(lent_to=owner.person)
    pack = HomebrewPack.objects.create(id="mine", document="{}", owner=owner.person)
    sign_in(owner)
    assert not Person.objects.filter(pk=owner.person.pk).exists()
    assert all(opens(ada, thing) and opens(owner, thing) for thing in (ray, borrowed, own, shared))
    assert list(shared.gms.all()) == [ada.person]
    assert ray.events.get().actor == HomebrewPack.objects.get(id=pack.id).owner == ada.person
    assert Character.objects.get(id=hers.id).lent_to is None


def test_the_guests_other_ways_in_do_not_open_the_account(ada, owner):
    other, code = fresh(), code_in(owner.do("/account/", "make_code"))
    other.post(link_in(owner.do("/account/", "link_device")))
    sign_in(owner)
    assert who(other) is None
    assert fresh().post("/recover/", {"code": code}).status_code == 422


def test_changing_accounts_moves_nothing(ada, owner):
    sign_up(owner, "bo")
    ray = owner.character()
    sign_in(owner)
    assert who(owner) == ada.person and not opens(owner, ray) and opens(signed_in("bo"), ray)


@pytest.mark.parametrize(
    ("onward", "lands"),
    [("/compendium/", "/compendium/"), ("//example.com/", "/"), ("/%0Aa", "/"), ("", "/")],
)
def test_signing_in_leads_only_to_this_site(ada, onward, lands):
    fields = {"username": "ada", "password": PASSWORD}
    assert fresh().post(f"/sign-in/?next={onward}", fields).url == lands


def test_signing_out_ends_this_browser_only(ada):
    other, copied = signed_in(), fresh()
    copied.cookies[COOKIE] = ada.cookies[COOKIE].value
    ada.do("/account/", "sign_out")
    assert (who(ada), who(copied), who(other)) == (None, None, ada.person)


def test_signing_out_the_others_also_ends_a_waiting_link(ada):
    other, link = signed_in(), link_in(ada.do("/account/", "link_device"))
    ada.do("/account/", "sign_out_others")
    assert (who(ada), who(other), fresh().get(link).status_code) == (ada.person, None, 404)


def test_a_guest_cannot_sign_out_of_the_only_way_in(owner):
    assert "only way in" in owner.do("/account/", "sign_out", 422).text
    owner.do("/account/", "make_code")
    owner.do("/account/", "sign_out")
    assert who(owner) is None


def test_a_new_password_shuts_every_other_way_in(ada):
    other, link = signed_in(), link_in(ada.do("/account/", "link_device"))
    ada.do("/account/", "change_password", password=PASSWORD, **NEW)
    assert (who(ada), who(other), fresh().get(link).status_code) == (ada.person, None, 404)
    assert fresh().post("/recover/", {"code": ada.code}).status_code == 422
    assert sign_in(fresh()).status_code == 422
    assert who(signed_in(password=NEW_PASSWORD)) == ada.person


def test_a_password_set_by_the_host_signs_browsers_out(ada):
    ada.person.set_password(NEW_PASSWORD)
    ada.person.save()
    assert who(ada) is None


@pytest.mark.parametrize("op", ["change_password", "change_email", "make_code", "delete"])
def test_what_could_take_the_account_away_needs_its_password(ada, op):
    response = ada.do("/account/", op, 422, password="wrong", email="e@example.com", sure=1, **NEW)
    assert "not your password" in response.text
    assert who(signed_in()).email == "ada@example.com"


def test_ten_wrong_passwords_stop_that_name_at_that_address_for_a_while(ada, owner):
    sign_up(owner, "bo")
    assert [sign_in(fresh(), password="no").status_code for _ in range(10)] == [422] * 10
    refused = sign_in(fresh(), "Ada")
    assert refused.status_code == 429 and "Try again in 15 minutes" in refused.text
    assert sign_in(fresh(), "bo").status_code == sign_in(fresh("192.0.2.2")).status_code == 303
    Tally.objects.update(until=timezone.now())
    assert sign_in(fresh()).status_code == 303


def test_the_admins_sign_in_is_throttled_too_and_open_on_a_closed_site(ada, configure):
    configure(closed=True)
    fields = {"username": "ada", "password": "no"}
    replies = [fresh().post("/admin/login/", fields).status_code for _ in range(11)]
    assert replies == [200] * 10 + [429]


def test_right_passwords_are_not_counted(ada):
    assert {sign_in(fresh()).status_code for _ in range(12)} == {303}


def test_guesses_are_also_counted_by_name_alone_and_by_address_alone(ada, monkeypatch):
    monkeypatch.setattr(throttle.GUESSES_AT_NAME, "most", 2)
    monkeypatch.setattr(throttle.GUESSES_FROM_ADDRESS, "most", 2)
    spread = [sign_in(fresh(f"192.0.2.{n}"), password="no").status_code for n in (5, 6, 7)]
    sprayed = [sign_in(fresh(), name).status_code for name in "xyz"]
    assert spread == sprayed == [422, 422, 429]


def reset_link(mailoutbox):
    assert fresh().post("/reset/", {"email": "ADA@example.com"}).status_code == 200
    return re.search(r"https://play\.example(/reset/\S+)", mailoutbox[-1].body)[1]


@pytest.fixture
def mail(configure, mailoutbox):
    configure(mail_host="127.0.0.1", hosts="play.example", address="https://play.example")
    return mailoutbox


def test_a_mailed_link_sets_a_password_once(ada, mail):
    link, browser = reset_link(mail), fresh()
    assert fresh().get(link).status_code == 200
    browser.post(link, NEW)
    assert (who(browser), who(ada)) == (ada.person, None)
    assert (fresh().get(link).status_code, fresh().post(link, NEW).status_code) == (404, 422)


def test_a_mailed_link_lasts_an_hour(ada, mail, monkeypatch):
    link, later = reset_link(mail), datetime.now() + timedelta(minutes=61)
    monkeypatch.setattr(default_token_generator, "_now", lambda: later)
    assert fresh().get(link).status_code == 404


def test_asking_for_mail_tells_nothing_and_cannot_flood(ada, mail):
    for email in ("ada@example.com", "nobody@example.com"):
        replies = [fresh().post("/reset/", {"email": email}) for _ in range(6)]
        assert [reply.status_code for reply in replies] == [200] * 5 + [429]
        assert "If an account has that address" in replies[0].text
    assert [message.to for message in mail] == [["ada@example.com"]] * 5


def test_the_email_can_be_changed(ada, mail):
    ada.do("/account/", "change_email", password=PASSWORD, email="new@example.com")
    assert who(ada).email == "new@example.com"


def test_without_a_mail_server_none_is_offered():
    assert fresh().get("/reset/").status_code == 404
    assert "by mail" not in fresh().get("/recover/").text

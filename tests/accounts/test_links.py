from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from io import StringIO
from threading import Barrier

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.utils import timezone

from accounts.models import Key, Person
from sheets.models import Character
from tests.accounts.people import NEW, NEW_PASSWORD, code_in, fresh, link_in, opens, signed_in, who
from tests.helpers import Visitor, now

pytestmark = pytest.mark.django_db


def host_link(*arguments):
    out = StringIO()
    call_command("access_link", *arguments, stdout=out)
    return out.getvalue().strip().removeprefix("http://127.0.0.1:8000")


@pytest.fixture
def wait(monkeypatch):
    start = timezone.now()
    return lambda **time: monkeypatch.setattr(timezone, "now", lambda: start + timedelta(**time))


def test_a_device_link_survives_a_preview_and_works_once(owner):
    ray, link = owner.character(), link_in(owner.do("/account/", "link_device"))
    preview, phone, late = fresh(), fresh(), fresh()
    assert preview.get(link).status_code == preview.head(link).status_code == 200
    owner.post(link)  # opened by mistake in the browser that made it
    phone.post(link)
    assert late.post(link).status_code == 422
    assert [opens(b, ray) for b in (owner, phone, preview, late)] == [True, True, False, False]


@pytest.mark.django_db(transaction=True)
def test_of_several_who_use_a_link_at_once_one_gets_in(owner):
    link, together = link_in(owner.do("/account/", "link_device")), Barrier(4)

    def use(_):
        together.wait()
        try:
            return fresh().post(link).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(use, range(4))) == [303, 422, 422, 422]


def test_a_device_link_warns_and_then_joins_two_guests(owner, stranger):
    both = owner.character(), stranger.character()
    link = link_in(owner.do("/account/", "link_device"))
    assert "only if this link is your own" in stranger.get(link).text
    stranger.post(link)
    assert all(opens(browser, one) for browser in (owner, stranger) for one in both)


def test_links_run_out_and_codes_do_not(owner, wait):
    owner.character()
    device, host = link_in(owner.do("/account/", "link_device")), host_link("Ray")
    code = code_in(owner.do("/account/", "make_code"))
    for time, statuses in ((14, [200, 200]), (16, [404, 200]), (7 * 24 * 60 + 1, [404, 404])):
        wait(minutes=time)
        assert [fresh().get(link).status_code for link in (device, host)] == statuses
    wait(days=3650)
    assert fresh().post("/recover/", {"code": code}).status_code == 200


def test_only_hashes_are_stored(owner):
    token = link_in(owner.do("/account/", "link_device")).split("/")[2]
    code = code_in(owner.do("/account/", "make_code")).replace("-", "")
    stored = str(list(Key.objects.values()))
    assert Key.objects.count() == 2 and token not in stored and code not in stored
    assert fresh().get(f"/link/{code}/").status_code == 404


def test_a_guests_code_forgives_typing_works_once_and_is_replaced(owner):
    ray, older = owner.character(), code_in(owner.do("/account/", "make_code"))
    code, browser = code_in(owner.do("/account/", "make_code")), fresh()
    typed = code.lower().replace("-", " ").replace("0", "o").replace("1", "l")
    newer = code_in(browser.post("/recover/", {"code": typed}))
    assert opens(browser, ray)
    tried = [fresh().post("/recover/", {"code": c}).status_code for c in (older, code, "", newer)]
    assert tried == [422, 422, 422, 200]


def test_an_accounts_code_is_used_up_only_with_a_good_new_password(ada):
    browser, weak = fresh(), {"new_password1": "1", "new_password2": "1"}
    assert "Choose a new password" in browser.post("/recover/", {"code": ada.code}).text
    assert browser.post("/recover/", {"code": ada.code, **weak}).status_code == 422
    assert who(browser) is None
    browser.post("/recover/", {"code": ada.code, **NEW})
    assert (who(browser), who(ada)) == (ada.person, None)
    assert who(signed_in(password=NEW_PASSWORD)) == ada.person
    assert fresh().post("/recover/", {"code": ada.code, **NEW}).status_code == 422


def test_no_key_opens_a_disabled_person(ada):
    link = link_in(ada.do("/account/", "link_device"))
    Person.objects.update(is_active=False)
    assert fresh().post(link).status_code == 422
    assert fresh().post("/recover/", {"code": ada.code, **NEW}).status_code == 422


def test_the_host_finds_a_guest_by_character_party_or_address(owner):
    ray, party = owner.character(), owner.party()
    for name in ("ray", party.name, f"https://play.example{ray.get_absolute_url()}"):
        browser = fresh()
        browser.post(host_link(name))
        assert who(browser) == owner.person


def test_the_host_may_type_a_name_of_any_script_in_any_case(owner, stranger):
    for browser, name in ((owner, "Żaneta (copy)"), (stranger, "Żaneta copy")):
        Character.objects.filter(id=browser.character().id).update(name=name)
    browser = fresh()
    browser.post(host_link("żaneta (COPY)"))
    assert who(browser) == owner.person


def test_the_hosts_link_gives_an_account_a_new_password(ada):
    browser = fresh()
    browser.post(host_link("Ada"), NEW)
    assert (who(browser), who(ada)) == (ada.person, None)


def test_the_host_is_not_given_a_guess(owner, stranger):
    owner.character(), stranger.character()
    for name, said in (("Ray", "fits several people"), ("Nobody", "No account")):
        with pytest.raises(CommandError, match=said):
            host_link(name)
    assert not Key.objects.exists()


def test_a_closed_site_admits_only_the_invited(configure, gm, ada):
    party, ray = gm.party(), gm.character()
    gm.do(ray, "share", on=1)
    configure(closed=True)
    outsider, player, friend, link = fresh(), fresh(), fresh(), host_link("--invite")
    for path in ("/", "/compendium/", "/sign-up/", "/p/new/", "/blank.pdf"):
        assert outsider.get(path).url.startswith("/sign-in/")
        assert outsider.post(path).url == "/sign-in/"
    assert "This site is private" in outsider.get("/sign-in/").text
    assert outsider.post("/join/wrong/", {"op": "begin"}).status_code == 404
    assert outsider.get(f"/s/{Character.objects.get().share_token}/").status_code == 200
    assert outsider.get(link).status_code == 200
    player.post(f"/join/{party.invitation}/", {"op": "begin"})
    friend.post(link)
    assert outsider.post(link).status_code == 422
    assert {b.get("/").status_code for b in (player, friend, gm, signed_in())} == {200}
    assert who(outsider) is None and Person.objects.count() == 4


@pytest.fixture
def lost(owner, gm):
    return owner.character(party=gm.party(), xp=3)


def return_link(gm, character):
    return link_in(gm.do(f"/c/{character.id}/return/", "make"))


def test_a_gm_returns_one_character_and_nothing_else(owner, gm, lost):
    private, party, sibling = owner.character(), owner.party(), owner.character(party=lost.party)
    link, player = return_link(gm, lost), fresh()
    assert "Ray" in player.get(link).text and who(player) is None
    assert player.post(link).url == lost.get_absolute_url()
    assert list(who(player).characters.all()) == [lost]
    assert not any(opens(player, thing) for thing in (private, party, sibling))
    assert opens(gm, lost) and not opens(owner, lost)
    assert fresh().post(link).status_code == 422
    kept = owner.person.characters.get(name="Ray (copy)")
    assert kept.party is None and now(kept).play.xp == now(lost).play.xp == 3


def test_only_a_gm_of_its_party_makes_the_link(owner, stranger, lost):
    fellow = Visitor()
    fellow.character(party=lost.party), stranger.party()
    for browser in (owner, stranger, fellow, fresh()):
        assert browser.post(f"/c/{lost.id}/return/").status_code == 404


@pytest.mark.parametrize("since", ["left", "replaced", "demoted", "ran out"])
def test_a_return_link_dies_with_its_reason(owner, gm, lost, wait, since):
    link = return_link(gm, lost)
    {
        "left": lambda: owner.do(lost, "leave_party"),
        "replaced": lambda: return_link(gm, lost),
        "demoted": lost.party.gms.clear,
        "ran out": lambda: wait(days=8),
    }[since]()
    assert fresh().post(link).status_code == 422
    assert Character.objects.get().owner == owner.person and Person.objects.count() == 2

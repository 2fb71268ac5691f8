import re

import pytest
from django.contrib.admin.utils import quote
from django.core.management import CommandError, call_command
from django.test import Client

from accounts.models import Person
from effortless.admin.site import Characters
from sheets.models import Character
from tests.compendium.homebrew import imported
from tests.helpers import build_of, now

MARKUP = "<script>alert(1)</script>"


@pytest.fixture
def host(db, settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    Person.objects.create_superuser("host", password="a long enough one")
    browser = Client(headers={"host": "localhost"})
    form = {"username": "host", "password": "a long enough one", "next": "/admin/"}
    assert browser.post("/admin/login/", form).status_code == 302
    return browser


def test_only_the_host_gets_in(host, owner):
    assert host.get("/admin/").status_code == 200
    for address in ("/admin/", "/admin/sheets/character/", "/admin/accounts/person/1/change/"):
        assert owner.get(address).url.startswith("/admin/login/")


def test_every_page_keeps_to_the_content_security_policy(host, gm):
    party = gm.party()
    character = gm.character(build_of(answers={"name": [MARKUP]}), party)
    pages = ["/admin/", "/admin/accounts/person/add/", "/admin/password_change/"]
    pages += [f"/admin/accounts/person/{gm.person.pk}/{page}/" for page in ("password", "delete")]
    for thing in (gm.person, party, character, imported(gm)):
        table = f"/admin/{thing._meta.app_label}/{thing._meta.model_name}/"
        pages += [table, f"{table}?q=a", f"{table}{quote(thing.pk)}/change/"]
    for page in pages:
        response = host.get(page)
        assert response.status_code == 200, page
        assert "default-src 'self'" in response["Content-Security-Policy"]
        assert not re.search(r"<style|<script(?![^>]* src=)| style=| on[a-z]+=", response.text), (
            page
        )


def test_other_pages_do_none_of_the_admins_work(host):
    request = host.get("/compendium/").wsgi_request
    assert not any(hasattr(request, name) for name in ("session", "user", "_messages"))


def test_binning_a_character_does_not_undo_play_that_came_meanwhile(host, owner, monkeypatch):
    character, save = owner.character(), Characters.save_model

    def play_first(*arguments):
        owner.do(character, "change_xp", change=2)
        save(*arguments)

    monkeypatch.setattr(Characters, "save_model", play_first)
    address = f"/admin/sheets/character/{quote(character.id)}/change/"
    assert host.post(address, {"owner": owner.person.pk, "binned": "on"}).status_code == 302
    assert Character.objects.get().binned and now(character).play.xp == 2


def test_deleting_a_gm_spares_the_players_characters(host, gm, owner):
    party = gm.party(two_descriptors=True)
    gm.character()
    character = owner.character(party=party)
    host.post(f"/admin/accounts/person/{gm.person.pk}/delete/", {"post": "yes"})
    assert not Person.objects.filter(pk=gm.person.pk).exists()
    assert list(Character.objects.all()) == [character] and now(character).rules.two_descriptors


def test_a_superuser_cannot_take_a_name_in_another_case(host):
    with pytest.raises(CommandError, match="already taken"):
        call_command("createsuperuser", username="Host", email="h@example.com", interactive=False)

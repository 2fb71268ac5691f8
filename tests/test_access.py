"""Every address, as the character's owner, the party's GM, a fellow player and a stranger."""

from types import SimpleNamespace

import pytest
from django.urls import URLResolver, get_resolver, reverse

from accounts import keys
from builder.operations import build
from gm_screen.registry import gm as gm_operations
from parties.models import Party
from sheets.models import Character, Portrait
from sheets.operations.registry import own, play
from tests.compendium.homebrew import imported
from tests.helpers import Visitor

ROLES = ("owner", "gm", "fellow", "stranger")
ANYONE, NOBODY = set(ROLES), set()
OWNER, GM = {"owner"}, {"gm"}
PLAYS, MEMBERS = OWNER | GM, OWNER | GM | {"fellow"}
DENIED = (403, 404, 405)

# Name: its arguments, who may read it, who may post to it. A token is its own permission.
ADDRESSES = {
    "home": ("", ANYONE, NOBODY),
    "new": ("", NOBODY, ANYONE),
    "paper": ("", ANYONE, ANYONE),
    "import": ("", ANYONE, ANYONE),
    "everything": ("", ANYONE, NOBODY),
    "blank-pdf": ("", ANYONE, NOBODY),
    "sheet": ("character", PLAYS, PLAYS),
    "sheet-aid": ("character", NOBODY, PLAYS),
    "portrait": ("character", PLAYS, OWNER),
    "export": ("character json", PLAYS, NOBODY),
    "pdf": ("character", PLAYS, NOBODY),
    "print": ("character", PLAYS, NOBODY),
    "shared": ("share", ANYONE, NOBODY),
    "shared-portrait": ("share", ANYONE, NOBODY),
    "build": ("character", OWNER, NOBODY),
    "advance": ("character", OWNER, NOBODY),
    "step": ("character review", OWNER, OWNER),
    "return-character": ("character", GM, GM),
    "new-party": ("", NOBODY, ANYONE),
    "party": ("party", MEMBERS, GM),
    "party-aid": ("party", NOBODY, GM),
    "party-roster": ("party", GM, GM),
    "party-setup": ("party", GM, GM),
    "party-pdf": ("party", GM, NOBODY),
    "join": ("invitation", ANYONE, ANYONE),
    "join-as-gm": ("gm_invitation", ANYONE, ANYONE),
    "compendium": ("", ANYONE, NOBODY),
    "entry": ("ability moon_skin", MEMBERS, NOBODY),
    "aid": ("table subtle-cyphers", ANYONE, ANYONE),
    "aid-pack": ("hero-combat", ANYONE, NOBODY),
    "copy-entry": ("ability moon_skin", NOBODY, MEMBERS),
    "homebrew": ("", ANYONE, ANYONE),
    "import-pack": ("", NOBODY, ANYONE),
    "pack": ("pack", GM, GM),
    "export-pack": ("pack", GM, NOBODY),
    "edit-entry": ("pack ability moon-skin", GM, GM),
    "account": ("", ANYONE, ANYONE),
    "sign-up": ("", ANYONE, ANYONE),
    "sign-in": ("", ANYONE, ANYONE),
    "recover": ("", ANYONE, ANYONE),
    "ask-for-reset": ("", NOBODY, NOBODY),  # no mail is set up
    "reset": ("1 forged", NOBODY, ANYONE),  # whose post is refused as a spent link
    "link": ("link", ANYONE, ANYONE),
}


@pytest.fixture
def world(owner, gm, stranger):
    pack, fellow = imported(gm), Visitor()
    party = gm.party(packs=[pack.id])
    character = owner.character(party=party)
    fellow.character(party=party)
    Party.objects.update(gm_invitation="second-gm")
    Character.objects.filter(id=character.id).update(share_token="shared", portrait_version="1")
    Portrait.objects.create(character=character, jpeg=b"picture")
    return SimpleNamespace(
        people={"owner": owner, "gm": gm, "fellow": fellow, "stranger": stranger},
        character=character.id,
        party=party.id,
        pack=pack.id,
        moon_skin=f"{pack.id}-moon-skin",
        share="shared",
        invitation=party.invitation,
        gm_invitation="second-gm",
        link=keys.new_link(keys.Purpose.CHARACTER, gm.person, character.id),
    )


def names(resolver):
    for pattern in resolver.url_patterns:
        if not isinstance(pattern, URLResolver):
            yield pattern.name
        elif pattern.namespace != "admin":
            yield from names(pattern)


def test_every_address_has_a_row():
    assert set(names(get_resolver())) == set(ADDRESSES)


@pytest.mark.parametrize("role", ROLES)
@pytest.mark.parametrize("name", ADDRESSES)
def test_who_gets_in(world, name, role):
    words, readers, writers = ADDRESSES[name]
    url = reverse(name, args=[getattr(world, word, word) for word in words.split()])
    visitor = world.people[role]
    read, written = visitor.get(url).status_code, visitor.post(url, {"op": "unknown"}).status_code
    assert max(read, written) < 500
    assert (read not in DENIED, written not in DENIED) == (role in readers, role in writers)


def test_the_admin_is_for_none_of_them(world):
    for visitor in world.people.values():
        assert visitor.get("/admin/sheets/character/").status_code in (302, 303, *DENIED)


def test_a_browser_with_no_cookie_sees_and_changes_nothing_private(world, client):
    for name, (words, readers, _) in ADDRESSES.items():
        if readers != ANYONE and words:
            url = reverse(name, args=[getattr(world, word, word) for word in words.split()])
            for send in (client.get, client.post):
                assert send(url, headers={"host": "localhost"}).status_code in (*DENIED, 422), name


def test_every_operation_is_guarded_by_its_role(world):
    sheet, party = f"/c/{world.character}/", f"/p/{world.party}/"
    world.people["gm"].do(party, "set_sight", players_see="sheets")
    guarded = [
        (sheet, play, PLAYS),
        (sheet, own, OWNER),
        (f"{sheet}build/review/", build, OWNER),
        (party, gm_operations, GM),
    ]
    for url, operations, allowed in guarded:
        for role in ANYONE - allowed:
            statuses = {
                world.people[role].post(url, {"op": op}).status_code for op in operations.functions
            }
            assert statuses <= {403, 404}, (url, role)


def test_a_form_from_another_site_is_refused(world):
    owner = world.people["owner"]
    owner.handler.enforce_csrf_checks = True
    owner.do(f"/c/{world.character}/", "bin", status=403)


@pytest.mark.parametrize("path", ["/", "/compendium/", "/paper/"])
def test_an_open_page_needs_no_cookie_and_has_the_security_policy(client, db, path):
    response = client.get(path, headers={"host": "localhost"})
    assert response.status_code == 200
    assert "default-src 'self'" in response["Content-Security-Policy"]

"""Where one-time links and recovery codes lead. Only a POST uses one up."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from accounts import keys
from accounts.devices import visitor, visitor_or_new_guest
from accounts.keys import Purpose
from accounts.models import Key, Person
from effortless.people.account import Visit, scannable, set_password
from effortless.people.switching import become
from rules.errors import Refusal
from sheets import returning
from sheets.pages import form_page, go, page


@form_page
def link(request: HttpRequest, token: str) -> HttpResponse:
    key = keys.of_link(token)
    if key is None:
        return spent(request)
    if key.purpose == Purpose.CHARACTER:
        return _take_character(request, key)
    if key.person is None:
        return _accept_invitation(request, key)
    if key.purpose == Purpose.RESCUE and not key.person.is_guest:
        return new_password(request, key.person, key)
    person = visitor(request)
    if request.method != "POST":
        return page(request, "accounts/open.html", {"owner": key.person, "person": person})
    if person != key.person:
        with transaction.atomic():
            keys.use(key)
            become(request, key.person)
    return go(request, reverse("home"))


def spent(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        raise Refusal(keys.SPENT)
    return page(request, "accounts/spent.html", {"message": keys.SPENT}, status=404)


@form_page
def recover(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return page(request, "accounts/recover.html", {"person": visitor(request)})
    key = keys.of_code(request.POST.get("code", ""))
    assert key.person
    if not key.person.is_guest:
        return new_password(request, key.person, key)
    with transaction.atomic():
        keys.use(key)
        become(request, key.person)
        code = keys.new_code(key.person)
    return Visit(request, key.person).show("Welcome back", code=code)


def new_password(request: HttpRequest, owner: Person, key: Key | None = None) -> HttpResponse:
    if "new_password1" not in request.POST:
        context = {"owner": owner, "person": visitor(request)}
        return page(request, "accounts/new_password.html", context)
    return set_password(request, owner, key)


def _accept_invitation(request: HttpRequest, key: Key) -> HttpResponse:
    if request.method != "POST":
        return page(request, "accounts/invitation.html", {})
    if visitor(request) is None:
        with transaction.atomic():
            keys.use(key)
            visitor_or_new_guest(request)
    return go(request, reverse("home"))


def _take_character(request: HttpRequest, key: Key) -> HttpResponse:
    character = returning.offered(key)
    if character is None:
        return spent(request)
    if request.method != "POST":
        return page(request, "accounts/take_character.html", {"character": character})
    returning.take(key, character, visitor_or_new_guest(request))
    return go(request, character.get_absolute_url())


@form_page
def return_character(request: HttpRequest, id: str) -> HttpResponse:
    gm = visitor(request)
    character, made = returning.to_return(gm, id), {"link": ""}
    if request.method == "POST":
        made = scannable(request, keys.new_link(Purpose.CHARACTER, gm, character.id))
    return page(request, "accounts/return_character.html", {"character": character, **made})

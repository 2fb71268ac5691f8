"""The account page, which a guest has too."""

from typing import Any, NamedTuple

from django.contrib.auth.forms import SetPasswordForm
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from accounts import devices, keys, passwords
from accounts.models import Key, Person
from effortless.people import deleting
from effortless.people.switching import become, lock_to_become
from gm_screen.qr import qr_code
from rules.errors import Refusal
from sheets.forms import Operations, submitted
from sheets.models import Event
from sheets.pages import Done, form_page, go, page
from sheets.writes import NeedsConfirming


class Visit(NamedTuple):
    request: HttpRequest
    person: Person

    def show(self, said: str = "", **once: Any) -> HttpResponse:
        """`once` is a new code or link. Only its hash is kept, so no later page can show it."""
        context = {
            "person": self.person,
            "has_code": keys.has_code(self.person),
            "elsewhere": devices.other_devices(self.request, self.person).count(),
            "done": Done([Event(text=said)]) if said else None,
        }
        return page(self.request, "accounts/account.html", context | once)

    def go_home(self) -> HttpResponse:
        return go(self.request, reverse("home"))


operations: Operations[Visit] = Operations()


@form_page
def account(request: HttpRequest) -> HttpResponse:
    person = devices.visitor(request)
    if person is None:
        return go(request, reverse("sign-in"))
    if request.method != "POST":
        return Visit(request, person).show()
    response: HttpResponse = operations.run(Visit(request, person), submitted(request))
    return response


def scannable(request: HttpRequest, token: str) -> dict[str, str]:
    link = request.build_absolute_uri(reverse("link", args=[token]))
    return {"link": link, "qr": qr_code(link)}


def set_password(request: HttpRequest, person: Person, key: Key | None = None) -> HttpResponse:
    """Signs every other browser out and this one in, and shows the new recovery code."""
    unchanged = Person.objects.select_for_update().filter(pk=person.pk, password=person.password)
    # Hashing is slow, so it is done before any lock is taken.
    passwords.valid(SetPasswordForm(person, request.POST)).save(commit=False)
    with transaction.atomic():
        lock_to_become(request, person)
        # A mailed link dies with the old password, so this makes it work once.
        if not unchanged.first():
            raise Refusal("The password has just been changed somewhere else.")
        if key:
            keys.use(key)
        person.save(update_fields=["password"])
        become(request, person)
        code = keys.new_code(person)
    return Visit(request, person).show("Changed your password", code=code)


@operations
def link_device(visit: Visit) -> HttpResponse:
    token = keys.new_link(keys.Purpose.DEVICE, visit.person)
    return visit.show(**scannable(visit.request, token))


@operations
def make_code(visit: Visit) -> HttpResponse:
    passwords.confirm(*visit)
    return visit.show(code=keys.new_code(visit.person))


@operations
def change_password(visit: Visit) -> HttpResponse:
    _accounts_only(visit)
    return set_password(*visit)


@operations
def change_email(visit: Visit) -> HttpResponse:
    _accounts_only(visit)
    passwords.valid(passwords.EmailForm(visit.request.POST, instance=visit.person))
    visit.person.save(update_fields=["email"])
    return visit.show("Saved your email address" if visit.person.email else "Removed your email")


def _accounts_only(visit: Visit) -> None:
    if visit.person.is_guest:
        raise Refusal("Create an account first.")
    passwords.confirm(*visit)


@operations
def sign_out(visit: Visit) -> HttpResponse:
    request, person = visit
    if person.is_guest and not (keys.has_code(person) or devices.other_devices(*visit).exists()):
        raise Refusal("This browser is your only way in. Make a recovery code first.")
    person.keys.filter(purpose=keys.Purpose.DEVICE).delete()
    devices.forget(request)
    return visit.go_home()


@operations
def sign_out_others(visit: Visit) -> HttpResponse:
    with transaction.atomic():
        devices.other_devices(*visit).delete()
        visit.person.keys.filter(purpose=keys.Purpose.DEVICE).delete()
    return visit.show("Signed out everywhere else")


@operations
def empty_bin(visit: Visit, confirmed: bool = False) -> HttpResponse:
    if not confirmed:
        raise NeedsConfirming("This deletes everything in the bin for good.")
    deleting.empty_bin(visit.person)
    return visit.go_home()


@operations
def delete(visit: Visit, sure: bool = False) -> HttpResponse:
    if not sure:
        raise Refusal("Tick the box to say that you mean it.")
    passwords.confirm(*visit)
    deleting.delete_everything(visit.person)
    devices.forget(visit.request)
    return visit.go_home()

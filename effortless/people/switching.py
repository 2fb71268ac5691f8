"""A browser passes from one person to another."""

from django.db import transaction
from django.db.models import F
from django.http import HttpRequest
from django.middleware.csrf import rotate_token

from accounts import belongings
from accounts.devices import remember, visitor
from accounts.models import Person


def _guest_ended_by(request: HttpRequest, person: Person) -> Person | None:
    before = visitor(request)
    return before if before and before.is_guest and before != person else None


def lock_to_become(request: HttpRequest, person: Person) -> None:
    """For a caller that locks the person before `become`, which would be out of order."""
    if guest := _guest_ended_by(request, person):
        belongings.lock(guest, person)


@transaction.atomic
def become(request: HttpRequest, person: Person) -> None:
    """This browser now acts as the person, who gets whatever it had as a guest."""
    before = visitor(request)
    if guest := _guest_ended_by(request, person):
        belongings.hand_over(guest, person)
        person.characters.filter(lent_to=person).update(lent_to=None, version=F("version") + 1)
    remember(request, person)
    if before != person:
        rotate_token(request)

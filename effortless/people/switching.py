"""A browser passes from one person to another."""

from django.db import transaction
from django.db.models import F
from django.http import HttpRequest
from django.middleware.csrf import rotate_token

from accounts import belongings
from accounts.devices import remember, visitor
from accounts.models import Person


@transaction.atomic
def become(request: HttpRequest, person: Person) -> None:
    """This browser now acts as the person, who gets whatever it had as a guest."""
    before = visitor(request)
    if before and before.is_guest and before != person:
        belongings.hand_over(before, person)
        person.characters.filter(lent_to=person).update(lent_to=None, version=F("version") + 1)
    remember(request, person)
    if before != person:
        rotate_token(request)

"""Who is asking. A long-lived cookie stands for the browser; visiting alone makes no rows."""

from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from accounts import belongings, throttle
from accounts.models import Device, Person, hashed, new_token
from storage.prepared import prepared

COOKIE = "device"
# Browsers keep a cookie for 400 days at most, so every page visit renews it.
LIFETIME = timedelta(days=400)
_PERSON, _TOKEN, _NEW_GUEST = "effortless.person", "effortless.token", "effortless.new_guest"


@prepared
def _holder(token_hash: str) -> QuerySet[Person]:
    return Person.objects.filter(devices=token_hash, is_active=True)


def visitor(request: HttpRequest) -> Person | None:
    if _PERSON not in request.META:
        token = request.COOKIES.get(COOKIE, "")
        request.META[_PERSON] = None
        for found in _holder(hashed(token)) if token else ():
            _act_as(request, found, token)
    person: Person | None = request.META[_PERSON]
    return person


def visitor_or_new_guest(request: HttpRequest) -> Person:
    """A new guest is removed again if the request ends in an error."""
    if person := visitor(request):
        return person
    with transaction.atomic():
        person = Person.objects.create_user(f"guest-{new_token()}")
        remember(request, person)
    request.META[_NEW_GUEST] = person
    return person


def remember(request: HttpRequest, person: Person) -> None:
    """Makes this browser act as the person from now on, under a new cookie."""
    throttle.NEW_BROWSERS.count(throttle.address_of(request))
    if old := request.COOKIES.get(COOKIE):
        Device.objects.filter(token_hash=hashed(old)).delete()
    token = new_token()
    Device.objects.create(token_hash=hashed(token), person=person)
    _act_as(request, person, token)


def forget(request: HttpRequest) -> None:
    Device.objects.filter(token_hash=hashed(request.META[_TOKEN])).delete()
    request.META[_PERSON], request.META[_TOKEN] = None, ""


def other_devices(request: HttpRequest, person: Person) -> QuerySet[Device]:
    return person.devices.exclude(token_hash=hashed(request.META[_TOKEN]))


def _act_as(request: HttpRequest, person: Person, token: str) -> None:
    person.address = throttle.address_of(request)
    request.META[_PERSON], request.META[_TOKEN] = person, token


class DeviceMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        token = request.META.get(_TOKEN)
        if response.status_code >= 400:
            token = _after_failure(request, token)
        if token:
            secure = settings.SESSION_COOKIE_SECURE
            response.set_cookie(
                COOKIE, token, LIFETIME, secure=secure, httponly=True, samesite="Lax"
            )
        elif token == "":
            response.delete_cookie(COOKIE, samesite="Lax")
        # Also why a page needs no Vary for htmx, which gets only a part of it.
        response.headers.setdefault("Cache-Control", "private, no-store")
        return response


def _after_failure(request: HttpRequest, token: str | None) -> str | None:
    """The cookie to send. One whose row was rolled back must not replace the one that works."""
    if not token or token == request.COOKIES.get(COOKIE):
        return token
    guest = request.META.get(_NEW_GUEST)
    if guest and not belongings.has_any(guest):
        guest.delete()
    return token if Device.objects.filter(token_hash=hashed(token)).exists() else None

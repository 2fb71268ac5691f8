"""Who is asking. A long-lived cookie stands for the browser; visiting alone makes no rows."""

import hashlib
from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest, HttpResponse

from accounts.models import Device, Person, new_token

COOKIE = "device"
# Browsers keep a cookie for 400 days at most, so every page visit renews it.
LIFETIME = timedelta(days=400)
_PERSON, _TOKEN = "effortless.person", "effortless.token"


def hashed(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def visitor(request: HttpRequest) -> Person | None:
    if _PERSON not in request.META:
        token = request.COOKIES.get(COOKIE)
        people = Person.objects.filter(devices=hashed(token), is_active=True) if token else ()
        request.META[_PERSON] = next(iter(people), None)
        if request.META[_PERSON]:
            request.META[_TOKEN] = token
    person: Person | None = request.META[_PERSON]
    return person


def visitor_or_new_guest(request: HttpRequest) -> Person:
    if person := visitor(request):
        return person
    with transaction.atomic():
        person = Person.objects.create_user(f"guest-{new_token()}")
        remember(request, person)
    return person


def remember(request: HttpRequest, person: Person) -> None:
    """Makes this browser act as the person from now on."""
    token = new_token()
    Device.objects.create(token_hash=hashed(token), person=person)
    request.META[_PERSON], request.META[_TOKEN] = person, token


class DeviceMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if token := request.META.get(_TOKEN):
            secure = settings.SESSION_COOKIE_SECURE
            response.set_cookie(
                COOKIE, token, LIFETIME, secure=secure, httponly=True, samesite="Lax"
            )
        response.headers.setdefault("Cache-Control", "private, no-store")
        return response

"""How a page takes a form: do the operation, then show the address that it was posted to."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django_htmx.http import HttpResponseClientRedirect

from accounts.models import Person
from sheets.models import Event
from sheets.writes import AlreadyApplied, Write, writing


class Goto(NamedTuple):
    """Returned by an operation that leads to another page."""

    url: str


@dataclass
class Done:
    events: list[Event] = field(default_factory=list)
    goto: Goto | None = None

    def redirect(self, request: HttpRequest) -> HttpResponse | None:
        """None when the caller should draw the page at once, which saves a round trip."""
        if self.goto:
            return go(request, self.goto.url)
        return None if is_htmx(request) else go(request, request.get_full_path())


def is_htmx(request: HttpRequest) -> bool:
    return "HTTP_HX_REQUEST" in request.META


def go(request: HttpRequest, url: str) -> HttpResponse:
    return (
        HttpResponseClientRedirect(url)
        if is_htmx(request)
        else HttpResponseRedirect(url, status=303)
    )


def page(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    return render(request, template, context)


def touch_key(request: HttpRequest, actor: Person) -> str:
    """The same for a resent request, and different for any other."""
    if not request.POST.get("key"):
        return ""
    sent = repr((actor.pk, request.path, sorted(request.POST.lists())))
    return hashlib.sha256(sent.encode()).hexdigest()[:32]


def submit(
    request: HttpRequest,
    actor: Person,
    operation: Callable[[Write], object],
    party_id: str | None = None,
    character_id: str | None = None,
) -> Done:
    key, confirmed = touch_key(request, actor), "confirmed" in request.POST
    try:
        with writing(actor, key, party_id, character_id, confirmed) as write:
            result = operation(write)
            goto = result if isinstance(result, Goto) else None
            write.goto = goto.url if goto else ""
    except AlreadyApplied as repeat:
        first = repeat.events[0]
        return Done(repeat.events, Goto(first.goto) if first.goto else None)
    return Done(write.events, goto)

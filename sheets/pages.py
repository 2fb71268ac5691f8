"""How a page takes a form: do the operation, then show the address that it was posted to."""

import hashlib
import secrets
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect
from markupsafe import Markup

from accounts.models import Person
from sheets.models import Character, Event
from sheets.writes import AlreadyApplied, Write, writing

TOKEN_FIELDS = Markup(
    '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
    '<input type="hidden" name="key" value="{}">'
)


# A page that shows itself, and takes its own forms.
form_page = require_http_methods(["GET", "HEAD", "POST"])


class Goto(NamedTuple):
    """Returned by an operation that leads to another page."""

    url: str


@dataclass
class Done:
    events: list[Event] = field(default_factory=list)
    goto: Goto | None = None
    character: Character | None = None  # as it was written, so that the page need not load it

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


_tokens: ContextVar[Markup] = ContextVar("tokens")


def form_tokens() -> Markup:
    """For each form of the page being drawn: the CSRF token, and a key to apply it only once."""
    return _tokens.get()


def page(
    request: HttpRequest, template: str, context: dict[str, Any], status: int = 200
) -> HttpResponse:
    _tokens.set(TOKEN_FIELDS.format(get_token(request), secrets.token_urlsafe(9)))
    return render(request, template, {"done": None, "panel": None, **context}, status=status)


def touch_key(request: HttpRequest, actor: Person) -> str:
    """The same for a resent request, and different for any other."""
    if not request.POST.get("key"):
        return ""
    sent = repr((actor.pk, request.path, sorted(request.POST.lists())))
    return hashlib.sha256(sent.encode()).hexdigest()[:32]


def submit_and_go(
    request: HttpRequest,
    actor: Person,
    operation: Callable[[Write], object],
    party_id: str | None = None,
) -> HttpResponse:
    """For a form whose every operation leads to another page."""
    done = submit(request, actor, operation, party_id)
    return go(request, done.goto.url if done.goto else "/")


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
            character = write.seat(character_id).character if character_id else None
    except AlreadyApplied as repeat:
        first = repeat.events[0]
        return Done(repeat.events, Goto(first.goto) if first.goto else None)
    return Done(write.events, goto, character)

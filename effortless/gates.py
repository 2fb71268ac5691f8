"""What is turned away before its body is read: too large a request, a stranger at a closed site."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from accounts.devices import visitor
from effortless.errors import too_large
from sheets import portraits
from sheets.formats.limits import LARGEST_FILE, MB
from sheets.pages import go

MOST_BYTES = 2 * MB
# By URL name, where more is allowed.
UPLOADS = {"portrait": portraits.MOST_BYTES, "import": LARGEST_FILE}
ENVELOPE = 2**14  # the other fields of a form that carries a file

# Each of these asks for a password or a token of its own.
OPEN_TO_STRANGERS = {
    *("sign-in", "recover", "ask-for-reset", "reset", "link", "join", "join-as-gm"),
    *("shared", "shared-portrait"),
}


class GateMiddleware:
    """It comes before the CSRF check, which reads the whole body."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        assert request.resolver_match
        name = request.resolver_match.view_name
        size = request.META.get("CONTENT_LENGTH", "")
        if size.isdecimal():
            upload = request.content_type == "multipart/form-data"
            most = UPLOADS.get(name, MOST_BYTES) if upload else MOST_BYTES
            if int(size) > most + ENVELOPE:
                return too_large(request, "A file" if upload else "A form", most // MB)
        if settings.CONFIG.closed and not _is_open(name) and visitor(request) is None:
            onward = request.method == "GET" and name != "home"
            query = {"next": request.get_full_path()} if onward else None
            return go(request, reverse("sign-in", query=query))
        return None


def _is_open(name: str) -> bool:
    return name in OPEN_TO_STRANGERS or name.startswith("admin:")

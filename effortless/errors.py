"""Error pages. To htmx they are a message alone, so the page keeps what was typed."""

from django.core.exceptions import TooManyFilesSent
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.log import log_response

from accounts.throttle import TooOften
from rules.errors import Refusal
from sheets.formats.limits import TOO_MANY
from sheets.pages import is_htmx, page
from sheets.writes import NeedsConfirming


def _error(
    request: HttpRequest, status: int, title: str, message: str, **more: object
) -> HttpResponse:
    template = "effortless/alert.html" if is_htmx(request) else "effortless/error.html"
    response = page(request, template, {"title": title, "message": message, **more}, status=status)
    response["Effortless-Alert"] = "1"
    return response


class RefusalMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, NeedsConfirming):
            fields = [(name, value) for name, values in request.POST.lists() for value in values]
            return _error(request, 409, "Are you sure?", str(error), again=fields)
        if isinstance(error, TooOften):
            return _error(request, 429, "Not so fast", str(error))
        if isinstance(error, Refusal):
            return _error(request, 422, "That did not work", str(error))
        if isinstance(error, OperationalError | InterfaceError):
            message = "The server has lost its database or run out of room. Try again in a while."
            response = _error(request, 503, "Not just now", message)
            log_response(
                "Database failed: %s",
                request.path,
                response=response,
                request=request,
                exception=error,
            )
            return response
        return None


def too_large(request: HttpRequest, what: str, megabytes: int) -> HttpResponse:
    return _error(request, 413, "Too large", f"{what} sent here can be at most {megabytes} MB.")


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, TooManyFilesSent):
        return _error(request, 400, "Too many files", TOO_MANY)
    message = "The request was too large, or not one that this site understands."
    return _error(request, 400, "Bad request", message)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _error(request, 403, "Not yours to change", str(exception) or "You can only look here.")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = (
        "It may be private, in the bin, or kept in another browser. "
        "If you have lost your way to a character in a party, its GM can send you a link."
    )
    return _error(request, 404, "Nothing here", message)


def server_error(request: HttpRequest) -> HttpResponse:
    message = "Something broke on the server. Look whether your change was made, then try again."
    return _error(request, 500, "Our mistake", message)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = "Reload the page and try again. The site needs cookies to know your characters."
    return _error(request, 403, "This page is out of date", message)

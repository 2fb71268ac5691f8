"""Logs that are safe to pass on. An address can be a key, so a request is named by its route."""

import logging
import re
import time
import traceback
from collections.abc import Callable, Iterator

from django.core.exceptions import MiddlewareNotUsed, SuspiciousOperation
from django.http import HttpRequest, HttpResponse

# Every token is at least this long. Names in code may be too, but are all in lower case.
TOKEN = re.compile(r"(?=[\w-]*[A-Z\d])[\w-]{22,}", re.ASCII)
LONGEST = 500
requests = logging.getLogger("effortless.requests")


def route(request: HttpRequest) -> str:
    """Such as /c/<id>/build/<step>/."""
    match = request.resolver_match
    return "/" + re.sub(r"<\w+:", "<", match.route) if match else "(no route)"


def scrubbed(text: str) -> str:
    # The database and pydantic quote whole rows, but only after their first line.
    return TOKEN.sub("[hidden]", text.partition("\n")[0][: LONGEST * 2])[:LONGEST]


def _traceback(error: BaseException) -> Iterator[str]:
    if error.__cause__:
        yield from _traceback(error.__cause__)
        yield "Which caused:\n"
    yield from traceback.format_tb(error.__traceback__)
    yield f"{type(error).__name__}: {scrubbed(str(error))}\n"


class Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        message = record.getMessage().replace("ALLOWED_HOSTS", "EFFORTLESS_HOSTS")
        request = getattr(record, "request", None)
        if isinstance(request, HttpRequest) and message.endswith(request.path):
            message = f"{message.removesuffix(request.path)}{request.method} {route(request)}"
        when = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(record.created))
        line = f"{when} {record.levelname} {scrubbed(message)}"
        error = record.exc_info[1] if record.exc_info else None
        if error and not isinstance(error, SuspiciousOperation):
            line += "\n" + "".join(_traceback(error)).rstrip()
        return line


class RequestLogMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        if not requests.isEnabledFor(logging.INFO):
            raise MiddlewareNotUsed
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        began = time.perf_counter()
        response = self.get_response(request)
        took = (time.perf_counter() - began) * 1000
        requests.info(
            "%s %s %d %.0f ms", request.method, route(request), response.status_code, took
        )
        return response

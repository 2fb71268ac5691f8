"""Gzip for pages. Django's own takes three times as long, and also packs PDFs and zips again."""

import re
import secrets
from collections.abc import Callable
from io import BytesIO

from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_vary_headers
from zlib_ng.gzip_ng import GzipFile

TEXT = ("text/", "application/json")
GZIP = re.compile(r"\bgzip\b")
MOST_PADDING = 100


class CompressionMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        is_text = response.get("Content-Type", "").startswith(TEXT)
        if response.streaming or not (is_text and response.content):
            return response
        patch_vary_headers(response, ["Accept-Encoding"])
        if GZIP.search(request.META.get("HTTP_ACCEPT_ENCODING", "")):
            response.content = packed = _packed(response.content)
            response["Content-Encoding"], response["Content-Length"] = "gzip", len(packed)
        return response


def _packed(content: bytes) -> bytes:
    # A name of random length, so that the size does not give a page's secrets away (BREACH).
    name, packed = "a" * secrets.randbelow(MOST_PADDING), BytesIO()
    with GzipFile(name, "wb", 5, packed, mtime=0) as file:
        file.write(content)
    return packed.getvalue()

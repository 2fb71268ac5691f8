"""Gzip for pages. Django's own takes three times as long, and also packs PDFs and zips again."""

import re
import secrets
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_vary_headers
from zlib_ng import zlib_ng

TEXT = ("text/", "application/json")
GZIP = re.compile(r"\bgzip\b")
MOST_PADDING, LONGEST_HEAD = 100, 2**15
WITH_GZIP_HEADER, HAS_NAME = 31, b"\x08"  # RFC 1952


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
    # Every whole page is the same as far as the end of its stylesheet, which is packed only once.
    same = content.find(b"</style>", 0, LONGEST_HEAD) + 1
    head, paused = _begun(content[:same])
    packer = paused.copy()
    packed: bytes = head + packer.compress(content[same:]) + packer.flush()
    # A name of random length, so that the size does not give a page's secrets away (BREACH).
    name = b"a" * secrets.randbelow(MOST_PADDING) + b"\0"
    return packed[:3] + HAS_NAME + packed[4:10] + name + packed[10:]


@lru_cache(maxsize=4)
def _begun(head: bytes) -> tuple[bytes, Any]:
    packer = zlib_ng.compressobj(level=5, wbits=WITH_GZIP_HEADER)
    return packer.compress(head) + packer.flush(zlib_ng.Z_SYNC_FLUSH), packer

"""What every template can call."""

import secrets
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.urls import reverse
from jinja2 import Environment, FileSystemBytecodeCache, StrictUndefined
from markupsafe import Markup

from rules import words
from rules.content import summary
from sheets.pages import is_htmx


def url(name: str, *args: object, **query: object) -> str:
    return reverse(name, args=args, query=query or None)


def query(**parameters: object) -> str:
    return "?" + urlencode(parameters)


def form_tokens(request: HttpRequest) -> Markup:
    """The CSRF token, and a key that makes a form sent twice apply once."""
    if "FORM_TOKENS" not in request.META:
        request.META["FORM_TOKENS"] = Markup(
            '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
            '<input type="hidden" name="key" value="{}">'
        ).format(get_token(request), secrets.token_urlsafe(9))
    tokens: Markup = request.META["FORM_TOKENS"]
    return tokens


def environment(**options: Any) -> Environment:
    options.update(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    cache = settings.DATA_DIR / "templates"
    cache.mkdir(exist_ok=True)
    env = Environment(**options, bytecode_cache=FileSystemBytecodeCache(str(cache)))
    env.globals.update(
        url=url,
        query=query,
        static=settings.STATIC_URL,
        form_tokens=form_tokens,
        is_htmx=is_htmx,
        summarize=summary.summarize,
        plural=words.plural,
    )
    for word in (
        words.capital,
        words.eased,
        words.listing,
        words.signed,
        words.rank_name,
        words.slug,
    ):
        env.filters[word.__name__] = word
    env.filters["article"] = words.article
    return env

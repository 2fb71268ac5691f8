"""What every template can call."""

from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache
from itertools import starmap
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.urls import reverse
from jinja2 import Environment, StrictUndefined
from jinja2.runtime import Macro
from markupsafe import Markup

from effortless.rendering import LeanEnvironment
from rules import words
from rules.content import summary
from rules.content.effects import STATS
from rules.homebrew.ids import is_homebrew, local
from rules.play.state import Notes, table_lines
from rules.sheet import easing
from sheets.pages import form_tokens, is_htmx


@lru_cache(maxsize=512)
def url(name: str, *args: object, **query: object) -> str:
    return reverse(name, args=args, query=query or None)


def query(**parameters: Hashable) -> str:
    return "?" + fields(**parameters)


def fields(**parameters: Hashable) -> str:
    return "&".join(starmap(_field, parameters.items()))


@lru_cache(maxsize=1024, typed=True)
def _field(name: str, value: Hashable) -> str:
    return urlencode({name: value}, safe=":/")


def pairs(things: Iterable[Any], value: str = "", label: str = "") -> list[tuple[Any, Any]]:
    """Options for a select: two attributes of each thing, or the thing as both."""
    return [(getattr(thing, value, thing), getattr(thing, label, thing)) for thing in things]


def stat_class(word: str) -> str:
    """A stat's name is also its colour's class. Any other word must not become a class."""
    return word if word in STATS else ""


def remembered(*macros: Macro) -> list[Callable[..., str]]:
    """For macros that read nothing but their arguments, and so never a form's tokens."""
    # Typed, because markup equals the text that it holds.
    return [lru_cache(maxsize=512, typed=True)(macro) for macro in macros]


def environment(**options: Any) -> Environment:
    options.update(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    env = LeanEnvironment(**options)
    env.globals.update(
        url=url,
        query=query,
        tuple=tuple,
        remembered=remembered,
        fields=fields,
        config=settings.CONFIG,
        blank_notes=Notes(),
        gist=summary.gist,
        table_lines=table_lines,
        inline_style=Markup(settings.INLINE_STYLE),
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
    env.filters["first"] = lambda things: next(iter(things), None)
    env.filters.update(article=words.article, describe=easing.describe, local=local, pairs=pairs)
    env.filters["stat_class"] = stat_class
    env.tests.update(homebrew=is_homebrew)
    return env

"""An aid on any page. All that is typed or rolled lives in the address, so reload keeps it."""

from dataclasses import dataclass
from random import Random
from textwrap import shorten
from typing import Annotated, Any
from urllib.parse import urlencode

from django.http import HttpResponse, HttpResponseRedirect, QueryDict
from django.utils.crypto import salted_hmac
from pydantic import BaseModel, Field

from rules.aids import shelf
from rules.aids.model import MOST_STEPS
from rules.aids.working import Working
from rules.content.catalog import Catalog
from rules.content.entries import Entry
from rules.content.search import search
from sheets.forms import clean, parse

PREFIX = "in-"
FOUND, LONGEST_LINE = 30, 1000


class Asked(BaseModel):
    aid: str = ""
    step: Annotated[int, Field(ge=1, le=MOST_STEPS)] = 1
    roll: str = ""  # the input whose dice to roll
    log: bool = False
    logged: bool = False
    secret: bool = False
    q: str = ""
    pack: str = ""


@dataclass
class OpenAid:
    entry: Entry
    working: Working
    asked: Asked
    given: list[Entry | None]

    @classmethod
    def of(cls, catalog: Catalog, data: QueryDict, key: str = "") -> "OpenAid":
        asked = parse(Asked, data)
        entry = shelf.require(catalog, key or asked.aid)
        typed = {
            name.removeprefix(PREFIX): clean(data.get(name, ""))
            for name in data
            if name.startswith(PREFIX)
        }
        working = Working(shelf.as_aid(entry, catalog), typed)
        return cls(entry, working, asked, shelf.given_by(entry, catalog))

    @property
    def step(self) -> int:
        """The step that has been reached, which is never one that is skipped."""
        last = len(self.working.stages) - 1
        return self.working.after(min(self.asked.step, last) - 1) or last

    def roll(self, touch: str) -> None:
        """A resent request rolls the same, and only the server can know what that will be."""
        if self.asked.roll:
            seed = salted_hmac("aid dice", touch, algorithm="sha256").digest()
            self.working = self.working.rolled(self.asked.roll, Random(seed) if touch else Random())

    @property
    def for_the_log(self) -> bool:
        return bool(self.asked.roll) or self.asked.log

    def account(self) -> str:
        line = clean(self.working.account(self.step, self.asked.roll))
        return shorten(line, LONGEST_LINE, placeholder="…")

    def redirect(self, path: str, **more: object) -> HttpResponse:
        """A true redirect even to htmx, which follows it and morphs the page in."""
        typed = {PREFIX + name: text for name, text in self.working.typed.items()}
        kept = more | {"step": self.step > 1 and self.step} | typed
        query = urlencode({name: value for name, value in kept.items() if value}, safe=":")
        return HttpResponseRedirect(f"{path}?{query}" if query else path, status=303)

    def back_to_panel(self, path: str) -> HttpResponse:
        flags = {"logged": int(self.for_the_log), "secret": int(self.asked.secret)}
        return self.redirect(path, panel="aid", aid=self.entry.key, **flags)


def picker(catalog: Catalog, packs: frozenset[str], data: QueryDict) -> dict[str, Any]:
    """The aids of the packs that are on, unless another pack is asked for."""
    asked, every = parse(Asked, data), shelf.every_aid(catalog)
    wanted = frozenset([asked.pack]) if asked.pack else packs
    found = search(catalog, asked.q, (entry for entry in every if entry.offered_by(wanted)))
    holding = {entry.pack for entry in every}
    return {
        "asked": asked,
        "found": found[:FOUND],
        "more": len(found) - FOUND,
        "packs": [pack for pack in catalog.packs.values() if pack.id in holding],
    }

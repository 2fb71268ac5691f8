"""The form that copies in a character from paper."""

import re
from collections import Counter
from typing import Annotated

from django.http import HttpRequest, HttpResponse
from pydantic import BaseModel, Field

from accounts.devices import visitor_or_new_guest
from rules.build.advancement import STEPS
from rules.content.catalog import Catalog
from rules.content.effects import STATS
from rules.content.entries import Ability, Artifact, Cypher, Equipment
from rules.house_rules import HouseRules
from rules.paper import Paper, copy_in, rules_for
from rules.play.state import Item, Prose, Small
from sheets.forms import parse, validated
from sheets.loading import catalog_for
from sheets.pages import Goto, form_page, page, submit_and_go
from sheets.writes import Write, new_id


class Lists(BaseModel):
    """The parts of the paper form that are not fields of Paper as they stand."""

    might: Small | None = None
    speed: Small | None = None
    intellect: Small | None = None
    might_edge: Small | None = None
    speed_edge: Small | None = None
    intellect_edge: Small | None = None
    trained: Prose = ""
    specialized: Prose = ""
    inabilities: Prose = ""
    ability_names: Prose = ""
    power_shifts: Prose = ""
    things: Annotated[str, Field(max_length=5000)] = ""


def _names(text: str) -> list[str]:
    """One a line; or, on a single line, between commas."""
    names = re.split(r"\n" if "\n" in text else r"[,;](?![^(]*\))", text)
    return [name for raw in names if (name := raw.strip(" \t,;-•*"))]


def _thing(catalog: Catalog, line: str) -> Item:
    """“Adhesion, level 6” is the catalog's cypher at that level."""
    leveled = re.fullmatch(r"(?i)(.*?)[\s,(]*\blevel (\d{1,2})\)?", line)
    name, level = (leveled[1], int(leveled[2])) if leveled else (line, None)
    found = (catalog.named(model, name) for model in (Equipment, Cypher, Artifact))
    if entry := next(filter(None, found), None):
        return Item.of(entry, new_id(), level)
    return validated(Item, {"id": new_id(), "name": line})


def _ability(catalog: Catalog, line: str) -> dict[str, str]:
    """“Combat Prowess (melee)” is the catalog's ability, with its choice made."""
    name, _, choice = line.partition("(")
    if choice and catalog.named(Ability, name):
        return {"name": name.strip(), "text": choice}
    return {"name": line}


def _shifts(text: str) -> Counter[str]:
    shifts: Counter[str] = Counter()
    for line in _names(text):
        counted = re.fullmatch(r"(.+?)\s*[x×]?\s*([1-9])", line)
        shifts[counted[1] if counted else line] += int(counted[2]) if counted else 1
    return shifts


def _read_paper(request: HttpRequest, catalog: Catalog) -> Paper:
    lists = parse(Lists, request.POST)
    ranks = {1: lists.trained, 2: lists.specialized, -1: lists.inabilities}
    edges = {stat: getattr(lists, f"{stat}_edge") for stat in STATS}
    rest = {
        "pools": {stat: points for stat in STATS if (points := getattr(lists, stat)) is not None},
        "edge": {stat: edge for stat, edge in edges.items() if edge is not None},
        "skills": {name: rank for rank, text in ranks.items() for name in _names(text)},
        "abilities": [_ability(catalog, line) for line in _names(lists.ability_names)],
        "shifts": _shifts(lists.power_shifts),
        "only_these_skills": any(ranks.values()),
        "items": [_thing(catalog, name) for name in _names(lists.things)] or None,
    }
    return validated(Paper, dict(parse(Paper, request.POST)) | rest)


@form_page
def paper(request: HttpRequest) -> HttpResponse:
    catalog = catalog_for(HouseRules())
    if request.method != "POST":
        return page(request, "builder/paper.html", {"catalog": catalog, "advances": STEPS})
    typed = _read_paper(request, catalog)
    rules = rules_for(catalog, typed)
    build, play = copy_in(catalog, typed, rules)

    def create(write: Write) -> Goto:
        seat = write.create(build, play, rules, "Copied in from paper")
        seat.character.finished = True
        return Goto(seat.character.get_absolute_url())

    return submit_and_go(request, visitor_or_new_guest(request), create)

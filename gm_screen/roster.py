"""The GM's pages for looking things up and for setting up."""

from collections import defaultdict
from functools import lru_cache

import segno
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_http_methods
from markupsafe import Markup
from rapidfuzz import fuzz

from accounts.devices import visitor
from gm_screen.members import Member, members_of
from gm_screen.pages import notes_of, take_form
from gm_screen.setup import BANNABLE
from parties.access import party_to_run
from rules.content.search import search, words
from rules.sheet.model import Ability, Skill
from sheets.loading import party_catalog
from sheets.pages import page
from srd_data.access import packs_to_choose

FILLER = frozenset(words("who can is in at the a an to of any anyone good trained how knows"))
LIKE, FOUND = 80, 12


def _relevance(question: str, text: str) -> int:
    """How many of the question's words the text holds, as parts of words too: lockpicking."""
    asked = [
        word.removesuffix("s").removesuffix("ing") for word in words(question) if word not in FILLER
    ]
    text = text.lower()
    return sum(
        word in text or (len(word) > 4 and fuzz.partial_ratio(word, text) >= LIKE) for word in asked
    )


def skill_grid(members: list[Member], question: str) -> dict[str, dict[str, Skill]]:
    """For each task, who is eased or hindered in it."""
    grid: dict[str, dict[str, Skill]] = defaultdict(dict)
    for member in members:
        for skill in (*member.sheet.defenses, *member.sheet.skills):
            if skill.steps.value or skill.notes:
                grid[skill.name][member.id] = skill
    scores = {name: _relevance(question, name) if question else 1 for name in grid}
    best = max(scores.values(), default=0)
    return {name: grid[name] for name in sorted(grid) if scores[name] == best > 0}


def helpful_abilities(members: list[Member], question: str) -> list[tuple[Member, Ability]]:
    scored = [
        (_relevance(question, f"{ability.name} {ability.text}"), member, ability)
        for member in members
        for ability in (member.sheet.abilities if question else ())
    ]
    best = max((score for score, _, _ in scored), default=0)
    return [(member, ability) for score, member, ability in scored if score == best > 0][:FOUND]


@require_http_methods(["GET", "HEAD", "POST"])
def roster(request: HttpRequest, id: str) -> HttpResponse:
    done = take_form(request, id)
    party = party_to_run(visitor(request), id)
    if request.method == "POST" and (redirect := done.redirect(request)):
        return redirect
    members = [member for member in members_of(party) if member.character.finished]
    question = request.GET.get("q", "")[:200]
    context = {
        "party": party,
        "members": members,
        "question": question,
        "grid": skill_grid(members, question),
        "helpful": helpful_abilities(members, question),
        "secrets": party.read_table().unidentified,
        "notes": notes_of(party),
        "done": done,
    }
    return page(request, "gm_screen/roster.html", context)


@lru_cache(maxsize=32)
def qr_code(address: str) -> Markup:
    svg = segno.make(address).svg_inline(
        omitsize=True, light="#fff", svgclass="qr", title="QR code"
    )
    return Markup(svg)


@require_http_methods(["GET", "HEAD", "POST"])
def setup(request: HttpRequest, id: str) -> HttpResponse:
    done = take_form(request, id)
    party = party_to_run(visitor(request), id)
    if request.method == "POST" and (redirect := done.redirect(request)):
        return redirect
    catalog, question = party_catalog(party), request.GET.get("q", "")[:200]
    bannable = (entry for kind in BANNABLE for entry in catalog.kinds[kind].values())
    link = party.invitation and request.build_absolute_uri(reverse("join", args=[party.invitation]))
    context = {
        "party": party,
        "rules": party.house_rules,
        "members": members_of(party),
        "catalog": catalog,
        "packs": packs_to_choose(visitor(request), catalog),
        "link": link,
        "qr": link and qr_code(link),
        "local": request.get_host().rpartition(":")[0] in ("127.0.0.1", "localhost"),
        "question": question,
        "found": search(catalog, question, bannable)[:FOUND] if question else [],
        "gms": party.gms.count(),
        "done": done,
    }
    return page(request, "gm_screen/setup.html", context)

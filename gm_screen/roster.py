"""The page on which a GM looks up who can do what."""

import re
from collections import defaultdict
from typing import Any

from django.http import HttpRequest
from rapidfuzz import fuzz

from gm_screen.members import Member, members_of
from gm_screen.notes import notes_of
from gm_screen.pages import gm_page
from parties.models import Party
from rules.content.search import words
from rules.sheet.model import Ability, Skill

FILLER = frozenset(words("who can is in at the a an to of any anyone good trained how knows"))
ENDING = re.compile(r"(?<=...)(ings?|s)$")  # of a word that is long enough without it
LIKE, FOUND = 80, 12


def _relevance(question: str, text: str) -> int:
    """How many of the question's words the text holds, as parts of words too: lockpicking."""
    asked = [ENDING.sub("", word) for word in words(question) if word not in FILLER]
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


@gm_page("gm_screen/roster.html")
def roster(request: HttpRequest, party: Party) -> dict[str, Any]:
    members = [member for member in members_of(party) if member.character.finished]
    question = request.GET.get("q", "")[:200]
    return {
        "members": members,
        "question": question,
        "grid": skill_grid(members, question),
        "helpful": helpful_abilities(members, question),
        "secrets": party.read_table().unidentified,
        "notes": notes_of(party),
    }

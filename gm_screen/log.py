"""The party's log, a page at a time."""

from collections import Counter
from itertools import groupby
from typing import NamedTuple

from gm_screen.members import Member
from parties.models import Party
from rules.words import listing, plural
from sheets import history
from sheets.history import Line
from sheets.models import Event

A_PAGE, MOST_NAMED = 40, 2
PUBLIC = (Event.Kind.PLAY, Event.Kind.ROLL)


class Log(NamedTuple):
    lines: list[Line]
    earlier: int | None  # the `before` of the next page
    is_latest: bool


def read_log(party: Party, members: list[Member], before: int | None, secrets: bool = False) -> Log:
    """What one touch did alike to several characters is one line."""
    kinds = (*PUBLIC, Event.Kind.GM) if secrets else PUBLIC
    lines = history.of_party(party.id, kinds, A_PAGE, before)
    alike = (list(group) for _, group in groupby(lines, lambda line: (line.key, line.text)))
    merged = [same[0]._replace(who=_who(same, members)) for same in alike]
    return Log(merged, lines[-1].id if len(lines) == A_PAGE else None, is_latest=not before)


def _who(lines: list[Line], members: list[Member]) -> str:
    """A count, if nobody here is left out. Never “everyone”, since the party may have changed."""
    names = [line.who for line in reversed(lines)]
    if len(names) > MOST_NAMED and Counter(names) >= Counter(m.name for m in members if m.counted):
        return plural(len(names), "character")
    return listing(names)

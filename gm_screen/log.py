"""The party's log, a page at a time."""

from itertools import groupby
from typing import NamedTuple

from parties.models import Party
from rules.words import listing
from sheets import history
from sheets.history import Line
from sheets.models import Event

A_PAGE = 40
PUBLIC = (Event.Kind.PLAY, Event.Kind.ROLL)


class Log(NamedTuple):
    lines: list[Line]
    earlier: int | None  # the `before` of the next page
    is_latest: bool


def read_log(party: Party, before: int | None, secrets: bool = False) -> Log:
    """What one touch did alike to several characters is one line."""
    kinds = (*PUBLIC, Event.Kind.GM) if secrets else PUBLIC
    lines = history.of_party(party.id, kinds, A_PAGE, before)
    alike = (list(group) for _, group in groupby(lines, lambda line: (line.key, line.text)))
    merged = [same[0]._replace(who=listing(line.who for line in same[::-1])) for same in alike]
    return Log(merged, lines[-1].id if len(lines) == A_PAGE else None, is_latest=not before)

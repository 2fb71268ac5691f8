"""What a creature's modifications say about a fight."""

import re

from parties.table import FoeTask
from rules.content.entries import Creature

# A reason in brackets may follow. Anything else is a condition, which the GM must judge.
CLAUSE = re.compile(r"(?P<tasks>.+) as level (?P<level>\d\d?)( \(.*\))?\.?")
TASKS: dict[str, FoeTask] = {
    "attacks": "attack",
    "defense": "defense",
    "speed defense": "defense",
    "initiative": "initiative",
}


def shifts_of(creature: Creature) -> dict[FoeTask, int]:
    """Reads clauses such as “Stealth, attacks and Speed defense as level 4 (size)”."""
    shifts = {}
    for clause in re.split(r"[;\n]", creature.modifications.lower()):
        if match := CLAUSE.fullmatch(clause.strip()):
            for task in re.split(", and |, | and ", match["tasks"]):
                if task in TASKS:
                    shifts[TASKS[task]] = int(match["level"]) - creature.level
    return shifts

"""Game time, as cards word it."""

import math
import re
from functools import lru_cache

from rules.words import plural

UNITS = {"action": 0.1, "round": 0.1, "minute": 1, "hour": 60, "day": 1440, "week": 10080}
SPELLED = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "five": 5, "ten": 10, "thirty": 30}
SPAN = re.compile(rf"(?:up to |about )?(\d+|{'|'.join(SPELLED)}) ({'|'.join(UNITS)})s?")
FIGHT = re.compile(r"(combat|fight) ends$|^one fight$")


def at_level(duration: str, level: int) -> str:
    """“ten minutes per level” at level 3 is “30 minutes”."""
    match = re.fullmatch(f"{SPAN.pattern} per level", duration)
    if match is None or not level:
        return duration
    return plural(_count(match[1]) * level, match[2])


def _count(word: str) -> int:
    return SPELLED.get(word) or int(word)


@lru_cache(maxsize=512)
def minutes(duration: str) -> float:
    """The length of “ten minutes” or “1 hour”. Anything vaguer never runs out by itself."""
    words = duration.lower().replace("half an hour", "30 minutes")
    if words.endswith("next recovery roll"):
        return 0
    if FIGHT.search(words):
        return 1  # so any rest outside it will do
    match = SPAN.fullmatch(words.rpartition("within ")[2])
    if match is None:
        return math.inf
    return _count(match[1]) * UNITS[match[2]]

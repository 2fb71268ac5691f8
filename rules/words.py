"""Small turns of phrase that every screen shares."""

import re
from collections.abc import Iterable
from functools import lru_cache

RANKS = {"trained": 1, "specialized": 2, "inability": -1}


@lru_cache(maxsize=4096)
def slug(name: str) -> str:
    return re.sub(r"[\W_]+", "-", re.sub("['’]", "", name.lower())).strip("-")


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def article(word: str) -> str:
    return "an" if re.match(r"(?i)[aeiou]|hono|hone", word) else "a"


def listing(words: Iterable[str], last: str = "and") -> str:
    *others, final = list(words) or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def plural(count: int, noun: str, many: str = "") -> str:
    return f"{count} {noun if count == 1 else many or noun + 's'}"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def rank_name(rank: int) -> str:
    return "inability" if rank < 0 else ("", "trained", "specialized")[min(rank, 2)]


def eased(steps: int) -> str:
    """“eased”, “hindered 2 steps”, or nothing at 0."""
    word = "eased" if steps > 0 else "hindered" if steps else ""
    return f"{word} {abs(steps)} steps" if abs(steps) > 1 else word

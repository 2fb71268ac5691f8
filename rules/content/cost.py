import re
from functools import lru_cache
from typing import NamedTuple


class Cost(NamedTuple):
    points: int = 0
    pools: tuple[str, ...] = ()
    open_ended: bool = False
    xp: int = 0


@lru_cache(maxsize=1024)
def parse_cost(text: str | None) -> Cost:
    """Reads “2+ Intellect”, “3 Might or Speed”, “Variable Intellect” or “2 Intellect + 4 XP”."""
    # Of two priced forms ("2 Intellect, or 2 Intellect + 4 XP") the first is the usual one.
    usual = re.split(r",? or (?=\d)", (text or "").lower())[0]
    points = re.search(r"(\d+)(\+?) (?!xp)", usual)
    xp = re.search(r"(\d+) xp", usual)
    pools = tuple(dict.fromkeys(re.findall("might|speed|intellect", (text or "").lower())))
    return Cost(
        points=int(points[1]) if points and pools else 0,
        pools=pools,
        open_ended=bool(points[2]) if points else bool(pools),
        xp=int(xp[1]) if xp else 0,
    )

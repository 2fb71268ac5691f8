"""What a homebrew entry may hold. Each limit is several times what any built-in entry needs."""

from collections.abc import Iterator
from itertools import islice

Path = tuple[str | int, ...]

DEEPEST = 32
MOST_VALUES = 1500
MOST_EFFECTS = 100
LONGEST_LIST = 200
LONGEST_ID = 80
# Names become the labels of items, and lines of a list become a character's answers.
LONGEST = {"text": 4000, "combat": 4000, "intrusions": 4000, "name": 120}
LONGEST_LINE = 400
LONGEST_DEVICE = 5000
ANY_NUMBER = (-99, 99)
MOST_MONEY = 1_000_000
RANGES = {
    **dict.fromkeys(("count", "tasks", "picks", "repeat", "amount"), (0, 20)),
    **dict.fromkeys(("level", "might", "speed", "intellect", "speed_cost", "armor"), (0, 99)),
    **dict.fromkeys(("damage", "health"), (0, 999)),
    "points": (0, 40),
    "tier": (0, 6),
    "table": (1, 1000),
}


class Fault(ValueError):
    """What is wrong, and at which field."""

    def __init__(self, path: Path, problem: str) -> None:
        self.path, self.problem = path, problem
        # People count from 1.
        field = ".".join(str(step + 1 if isinstance(step, int) else step) for step in path)
        super().__init__(f"{field[:200]} {problem}".strip())


def values(value: object, path: Path = ()) -> Iterator[tuple[Path, object]]:
    """Everything in a tree of tables and lists, with the way to it."""
    if len(path) > DEEPEST:
        raise Fault(path[:2], "is nested too deeply")
    yield path, value
    if isinstance(value, dict | list | tuple):
        for step, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from values(inner, (*path, step))


def check_shape(fields: object, effects: int = 0) -> None:
    if effects > MOST_EFFECTS:
        raise Fault((), f"has more than {MOST_EFFECTS} effects")
    if any(islice(values(fields), MOST_VALUES, None)):
        raise Fault((), f"holds more than {MOST_VALUES:,} values")


def check_size(fields: object) -> None:
    check_shape(fields)
    for path, value in values(fields):
        if isinstance(value, list | tuple) and len(value) > LONGEST_LIST:
            raise Fault(path, f"takes at most {LONGEST_LIST}")
        if isinstance(value, str) and len(value) > (most := longest(field_of(path))):
            raise Fault(path, f"takes at most {most:,} characters")
        if value == "" and isinstance(path[-1], int):
            raise Fault(path, "is blank")


def check_numbers(fields: object) -> None:
    money = set()
    for path, value in values(fields):
        if isinstance(value, dict) and value.get("gear") in ("money", "item"):
            money.add((*path, "count"))
        low, high = (0, MOST_MONEY) if path in money else RANGES.get(field_of(path), ANY_NUMBER)
        if isinstance(value, int) and not low <= value <= high:
            raise Fault(path, f"must be from {low} to {high:,}")


def field_of(path: Path) -> str:
    return next((step for step in reversed(path) if isinstance(step, str)), "")


def longest(field: str) -> int:
    return LONGEST.get(field, LONGEST_LINE)

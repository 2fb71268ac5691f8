"""How much a file may hold. docs/formats.md lists these."""

import json
from collections.abc import Iterable, Iterator
from typing import Any, NoReturn

from rules.content import effects as fx
from rules.errors import Refusal

MB = 2**20
LARGEST_FILE = 16 * MB
MOST_CHARACTERS = 200  # in one preview, and so in one PDF
LARGEST_BACKUP = 64 * MB  # unpacked
LARGEST_TEXT = MB // 4
LARGEST_CHARACTER = 2 * MB  # as stored, without its portrait
DEEPEST = 40
MOST_VALUES = 500_000
MOST_EFFECTS = 4_000
LARGEST_NUMBER = 999
GRANT_WEIGHT = 5  # a granted ability brings effects of its own
TOO_DEEP = f"This file is nested more than {DEEPEST} levels deep, which no character is."
TOO_MANY = f"One import takes at most {MOST_CHARACTERS} characters. Import them in parts."


def check_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise Refusal(f"One import takes at most {LARGEST_FILE // MB} MB.")


def json_values(text: str) -> Iterator[Any]:
    """One JSON value, or several in a row."""
    if text.count(",") + text.count("[") > MOST_VALUES:
        raise Refusal(f"This file holds more than {MOST_VALUES:,} values, which is too many.")
    decoder = json.JSONDecoder(object_pairs_hook=_object, parse_constant=_no_number)
    place = len(text) - len(text.lstrip())
    while place < len(text):
        try:
            value, place = decoder.raw_decode(text, place)
        except json.JSONDecodeError as error:
            where = f"line {error.lineno}, column {error.colno}"
            raise Refusal(f"This JSON is damaged or cut short at {where}: {error.msg}.") from error
        except RecursionError as error:
            raise Refusal(TOO_DEEP) from error
        except ValueError as error:
            raise Refusal("This file holds a number that is far too long.") from error
        yield value
        place = len(text) - len(text[place:].lstrip())


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if found.setdefault(key, value) != value:
            raise Refusal(f"This file gives “{storable(key[:40])}” twice, with different values.")
    return found


def _no_number(word: str) -> NoReturn:
    raise Refusal(f"This file holds {word} where a number belongs.")


def storable(value: Any, depth: int = 0) -> Any:
    """A JSON value of bounded depth, without the characters that a database cannot hold."""
    if depth > DEEPEST:
        raise Refusal(TOO_DEEP)
    if isinstance(value, str):
        return value.encode(errors="replace").decode().replace("\0", "")
    if isinstance(value, list):
        return [storable(member, depth + 1) for member in value]
    if isinstance(value, dict):
        return {storable(key): storable(member, depth + 1) for key, member in value.items()}
    return value


def check_effects(effects: Iterable[fx.Effect]) -> None:
    if _weight(effects) > MOST_EFFECTS:
        raise Refusal(f"A character's own entries hold at most {MOST_EFFECTS:,} effects in all.")


def _weight(effects: Iterable[fx.Effect]) -> int:
    """How many effects these could come to, whatever is chosen later."""
    total = 0
    for effect in effects:
        numbers = [value for value in vars(effect).values() if isinstance(value, int)]
        if isinstance(effect, fx.Gear) and effect.gear == "money":
            numbers = [effect.count // 10**9]
        if any(abs(number) > LARGEST_NUMBER for number in numbers):
            raise Refusal(f"The numbers in an effect go up to {LARGEST_NUMBER}.")
        inner = _weight((*getattr(effect, "then", ()), *getattr(effect, "else_", ())))
        match effect:
            case fx.Choose():
                branch = max((_weight(option.then) for option in effect.options), default=0)
                inner = max(effect.count, effect.points, 1) * (1 + inner + branch)
            case fx.Grant():
                picks = sum(len(values) for values in effect.preset.values())
                inner = GRANT_WEIGHT * (max(effect.count, 1) + picks)
            case fx.Companion():
                inner = max(effect.count, 1)
        total += 1 + inner
    return total

from collections.abc import Iterable
from typing import Protocol, TypeVar


class Refusal(Exception):
    """Something that cannot be done. The message tells the player why."""


class Identified(Protocol):
    @property
    def id(self) -> str: ...


Thing = TypeVar("Thing", bound=Identified)


def with_id(things: Iterable[Thing], id: str, or_else: str) -> Thing:
    """A page may name something that has gone since it was drawn."""
    for thing in things:
        if thing.id == id:
            return thing
    raise Refusal(or_else)

"""A question that the rules ask, with its legal answers."""

from collections.abc import Callable, Iterable, Iterator
from typing import Literal

from msgspec import Struct, field

from rules.content.effects import Effect
from rules.content.entries import Entry

# A wanted slot is worth filling, but leaving it open breaks no rule.
Need = Literal["required", "wanted", "optional"]
Form = Literal["cards", "chips", "points", "gear", "lines", "text"]


class Option(Struct):
    value: str
    name: str
    entry: Entry | None = None
    text: str = ""
    cost: str | None = None
    effects: tuple[Effect, ...] = ()
    blocked: str = ""  # why it cannot be picked
    warning: str = ""
    most: int = 1  # how often one slot can hold it
    tier: int = 0
    origin: str = ""
    source: str = ""  # to credit it to, if not the slot's


class Slot(Struct):
    id: str
    label: str
    step: str
    # Both are lazy: deriving a sheet looks only at what was chosen.
    values: Callable[[], Iterable[str]]
    option: Callable[[str], Option | None]
    tier_of: Callable[[str], int] | None = None  # sooner than making the option
    source: str = ""
    hint: str = ""
    count: int = 1
    need: Need = "required"
    form: Form = "chips"
    topic: str = ""  # what is chosen, so that random picks can be sensible
    typed: bool = False
    typed_kinds: tuple[str, ...] = ()
    daily: bool = False
    chosen: list[Option] = field(default_factory=list)
    rejected: list[Option] = field(default_factory=list)

    @property
    def left(self) -> int:
        return self.count - len(self.chosen)

    @property
    def open(self) -> bool:
        return self.left > 0 and self.need != "optional"

    def times(self, value: str) -> int:
        return sum(option.value == value for option in self.chosen)

    def on_offer(self) -> Iterator[Option]:
        return (option for value in self.values() if (option := self.option(value)))

    def options(self) -> list[Option]:
        """Those on offer, and whatever was typed in."""
        values = dict.fromkeys((*self.values(), *(option.value for option in self.chosen)))
        return [option for value in values if (option := self.option(value))]

    def takes(self, option: Option) -> bool:
        return not option.blocked and self.times(option.value) < option.most


def menu(id: str, label: str, step: str, options: Iterable[Option]) -> Slot:
    """A slot whose few options are known at once."""
    known = {option.value: option for option in options}
    return Slot(id, label, step, known.keys, known.get)


def waiver(slot: str, value: str = "") -> str:
    """The key under which a Build records that the GM allows a broken rule."""
    return f"{slot}={value}"

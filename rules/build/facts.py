"""What replaying a Build has established, and where each piece came from."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from operator import itemgetter

from msgspec import Struct, field
from msgspec.structs import replace

from rules.content import effects as fx
from rules.content.entries import Entry
from rules.numbers import Part, Total
from rules.words import RANKS

Bindings = tuple[tuple[str, str], ...]  # each `$name` in force, with its answer


class Gain(Struct):
    """An ability, cantrip, mutation or power shift that the character has."""

    entry: Entry
    path: str
    source: str
    via: str
    tier: int
    picks: list[str] = field(default_factory=list)


class Origin(Struct, frozen=True):
    path: str
    source: str
    step: str
    tier: int = 1
    via: str = ""  # type, descriptor, focus, or the kind of an Addition
    gain: Gain | None = None
    cost: str | None = None
    when: tuple[str, ...] = ()
    bindings: Bindings = ()
    preset: Mapping[str, tuple[str, ...]] = {}
    nth: int = 1
    level: int = 0  # of the cypher or artifact
    daily: bool = False  # its choices are made on the sheet
    copied: bool = False

    def under(self, name: str) -> Origin:
        return replace(self, path=f"{self.path}/{name}")

    def inside(self, path: str) -> bool:
        return self.path == path or self.path.startswith(path + "/")


Fact = tuple[fx.Effect, Origin]


class Past(Struct, frozen=True):
    """The character at the moment when a choice was made."""

    facts: list[Fact]
    gains: list[Gain]

    def copies(self, entry: Entry) -> list[Gain]:
        return [gain for gain in self.gains if gain.entry is entry]

    def has(self, ability: str) -> bool:
        return ability in [gain.entry.id for gain in self.gains]

    def rank(self, skill: str) -> int:
        return sum(
            RANKS[effect.rank]
            for effect, origin in self.facts
            if type(effect) is fx.Skill
            and effect.skill == skill
            and effect.stacks
            and effect.cap is None
            and not origin.when
        )

    def attack_rank(self, selector: str) -> int:
        tags = {*selector.split(), "all", "weapon", "physical"}
        return sum(
            RANKS[effect.rank]
            for effect, origin in self.facts
            if type(effect) is fx.Attack
            and effect.rank
            and not origin.when
            and tags.issuperset(effect.attack.split())
        )

    def number(self, stat: str) -> int:
        stats = (
            (effect, origin.source)
            for effect, origin in self.facts
            if type(effect) is fx.Stat and effect.stat == stat and not origin.when
        )
        return add_up(stats, tier=1).value


def add_up(stats: Iterable[tuple[fx.Stat, str]], tier: int) -> Total:
    """One number: the highest floor, then every addition, then any fixed value."""
    floors, additions, fixed = [], [], []
    for stat, source in stats:
        if stat.at_least is not None:
            floors.append((stat.at_least, source))
        if stat.add:
            additions.append(Part(source, stat.add * (tier if stat.per_tier else 1)))
        if stat.set is not None:
            fixed.append(Part(source, stat.set))
    parts, reached = [], 0
    for floor, source in sorted(floors, key=itemgetter(0)):
        parts.append(Part(source, floor - reached))
        reached = floor
    total = Total(parts + additions)
    for source, value in fixed:
        total = total.within(source, value, value)
    return total

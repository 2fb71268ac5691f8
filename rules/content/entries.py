"""The kinds of entry that a pack holds."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from rules.aids.model import Workings
from rules.content.effects import (
    Choose,
    Data,
    Effect,
    Grant,
    Id,
    Price,
    Range,
    StatName,
    Weight,
    nested,
)

Style = Literal["fight", "magic", "mind", "stealth", "social", "tech", "explore", "support", "pets"]
Grade = Literal["low", "mid", "high"]
Level = Annotated[str, Field(pattern=r"^(\d+|\d+d\d+([+-]\d+)?)$")]
Row = tuple[int, str]  # the highest roll that lands on the row, and its result
HEALTH_A_LEVEL = 3
SixTiers = Field(min_length=6, max_length=6)


class Entry(Data):
    kind: ClassVar[str]
    id: Id
    pack: str
    name: str = Field(min_length=1)
    text: str = ""
    also: tuple[str, ...] = ()
    effects: tuple[Effect, ...] = ()

    def __hash__(self) -> int:
        return hash(self.id)  # so that an entry can key a cache

    @cached_property
    def key(self) -> str:
        return f"{self.kind}:{self.id}"

    @property
    def priced(self) -> str | None:
        """Its `cost`, for the kinds that have one."""
        cost: str | None = vars(self).get("cost")
        return cost

    def offered_by(self, packs: frozenset[str]) -> bool:
        return self.pack in packs or not packs.isdisjoint(self.also)

    def all_effects(self) -> Iterator[Effect]:
        return nested(self.effects)

    def passages(self) -> Iterator[str]:
        """Prose in the fields that are particular to this kind."""
        yield from ()

    @property
    def prose(self) -> str:
        parts = [self.text, *self.passages()]
        for effect in self.all_effects():
            parts.append(getattr(effect, "text", ""))
            if isinstance(effect, Choose):
                parts += [f"{branch.cost or ''} {branch.text}" for branch in effect.options]
        return "\n".join(part.strip() for part in parts if part.strip())


class Ability(Entry):
    kind = "ability"
    cost: str | None = None
    action: str
    difficulty: Annotated[int, Field(ge=0, le=10)] | None = None
    rolled_with: StatName | None = None
    effects: tuple[Effect, ...]  # required, so that "none" is a decision and not an oversight
    repeat: bool | int | Literal["per-tier"] = False
    stacks: bool = False
    requires: tuple[str, ...] = ()
    replaces: tuple[str, ...] = ()
    grade: Grade | None = None
    categories: tuple[str, ...] = ()

    @property
    def needs_roll(self) -> bool:
        return self.difficulty is not None or self.rolled_with is not None

    def passages(self) -> Iterator[str]:
        yield self.action


class Cantrip(Ability):
    kind = "cantrip"


class Named(Data):
    name: str
    text: str


class TypeTier(Data):
    picks: int
    abilities: tuple[str, ...]


class Type(Entry):
    kind = "type"
    pools: dict[StatName, int]
    points: int = 6
    tiers: tuple[TypeTier, ...] = SixTiers
    backgrounds: tuple[str, ...] = ()
    intrusions: tuple[Named, ...] = ()
    styles: tuple[Style, ...] = ()

    def passages(self) -> Iterator[str]:
        yield from self.backgrounds
        yield from (intrusion.text for intrusion in self.intrusions)


class Flavor(Entry):
    kind = "flavor"
    tiers: tuple[tuple[str, ...], ...] = SixTiers


class Descriptor(Entry):
    kind = "descriptor"
    effects: tuple[Effect, ...]
    species: bool = False
    links: tuple[str, ...] = ()
    styles: tuple[Style, ...] = ()

    def passages(self) -> Iterator[str]:
        yield from self.links


class Focus(Entry):
    kind = "focus"
    tiers: tuple[tuple[str | tuple[str, ...] | Effect, ...], ...] = SixTiers
    connections: tuple[str, ...] = ()
    intrusions: str = ""
    styles: tuple[Style, ...] = ()

    @cached_property
    def tier_effects(self) -> tuple[tuple[Effect, ...], ...]:
        """The tiers with their shorthand spelled out: an id is a grant, a list is a choice."""
        return tuple(tuple(_spell_out(item) for item in tier) for tier in self.tiers)

    def all_effects(self) -> Iterator[Effect]:
        return nested(sum(self.tier_effects, self.effects))

    def passages(self) -> Iterator[str]:
        yield from (*self.connections, self.intrusions)


def _spell_out(item: str | tuple[str, ...] | Effect) -> Effect:
    if isinstance(item, str):
        return Grant(grant="ability", id=item)
    return Grant(grant="ability", among=item) if isinstance(item, tuple) else item


class Equipment(Entry):
    kind = "equipment"
    category: Literal[
        "weapon", "armor", "shield", "ammunition", "gear", "cyberware", "vehicle", "service"
    ]
    price: Price | None = None
    cost: str = ""
    level: int | None = None
    weight: Weight | None = None
    tags: tuple[str, ...] = ()
    range: Range | None = None
    damage: int | None = None
    armor: int | None = None
    speed_cost: int | None = None
    only: str = ""


class Device(Entry):
    level: Level
    form: str = ""
    table: tuple[Row, ...] = ()

    def passages(self) -> Iterator[str]:
        yield self.form
        yield from (result for _, result in self.table)


class Cypher(Device):
    kind = "cypher"
    groups: tuple[str, ...] = ()
    duration: str = ""


class Artifact(Device):
    kind = "artifact"
    depletion: str


class Arc(Entry):
    kind = "arc"
    opening: str = ""
    steps: tuple[str, ...] = ()
    climax: str = ""
    resolution: str = ""
    deliberate: bool = False  # for a player to choose, and not for chance

    def passages(self) -> Iterator[str]:
        yield from (self.opening, *self.steps, self.climax, self.resolution)


class PowerShift(Entry):
    kind = "power-shift"


class Mutation(Entry):
    kind = "mutation"
    group: Literal["beneficial", "harmful", "crippling", "powerful", "distinctive", "cosmetic"]
    chance: int = 1
    cost: str | None = None
    effects: tuple[Effect, ...]


class Creature(Entry):
    kind = "creature"
    group: Literal["creature", "npc", "animal", "supervillain"] = "creature"
    level: int
    health: int | None = None
    damage: int | None = None
    armor: int = 0
    movement: str = ""
    modifications: str = ""
    combat: str = ""

    @property
    def full_health(self) -> int:
        return self.health or HEALTH_A_LEVEL * self.level

    @property
    def usual_damage(self) -> int:
        return self.level if self.damage is None else self.damage

    def passages(self) -> Iterator[str]:
        yield from (self.movement, self.modifications, self.combat)


class Table(Entry):
    kind = "table"
    gives: Literal["text", "cypher", "artifact", "equipment", "form", "quirk"] = "text"
    rows: tuple[Row, ...] = Field(min_length=1)

    def passages(self) -> Iterator[str]:
        yield from (result for _, result in self.rows)


class Aid(Entry, Workings):
    kind = "aid"

    def passages(self) -> Iterator[str]:
        return self.words()


class Term(Entry):
    kind = "term"
    pages: tuple[str, ...] = ()  # the builder's pages that explain it


class Role(Entry):
    kind = "role"
    type: str
    flavor: str = ""
    foci: tuple[str, ...]
    abilities: tuple[str, ...] = ()


class Pack(Data):
    id: Id
    name: str
    text: str = ""
    genre: bool = True  # false for a pack that only adds table aids
    currency: str = "coins"
    shared: tuple[tuple[str, ...], ...] = ()
    substitutes: tuple[tuple[str, ...], ...] = ()
    connections: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    skills: dict[StatName, tuple[str, ...]] = {}
    keywords: dict[str, str] = {}  # by entry key: more words to find it by
    tasks: dict[StatName, tuple[str, ...]] = {}


KINDS: dict[str, type[Entry]] = {
    model.kind: model
    for model in (
        *(Type, Flavor, Descriptor, Focus, Ability, Cantrip, Equipment, Cypher, Artifact),
        *(Arc, PowerShift, Mutation, Creature, Table, Aid, Term, Role),
    )
}

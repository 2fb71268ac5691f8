"""What an entry does to a sheet, as data. docs/packs.md describes each effect."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Discriminator, Field, Tag

StatName = Literal["might", "speed", "intellect"]
Weight = Literal["light", "medium", "heavy"]
Rank = Literal["trained", "specialized", "inability"]
Price = Literal["inexpensive", "moderate", "expensive", "very expensive", "exorbitant"]
Rest = Literal["action", "ten-minutes", "hour", "ten-hours"]
Range = Literal["immediate", "short", "long", "very long"]
Id = Annotated[str, Field(pattern=r"^[a-z0-9][a-z0-9-]*$")]

STATS: tuple[StatName, ...] = ("might", "speed", "intellect")
WEIGHTS: tuple[Weight, ...] = ("light", "medium", "heavy")
NUMBER_PATTERN = (
    r"^((pool|edge|effort_cost|effort_fee|weakness)\.[$a-z-]+"
    r"|effort|armor|cyphers|armor_cost|armor_practice|recovery)$"
)


class Data(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", populate_by_name=True, serialize_by_alias=True
    )


class Stat(Data):
    stat: Annotated[str, Field(pattern=NUMBER_PATTERN)]
    add: int = 0
    at_least: int | None = None
    set: int | None = None
    per_tier: bool = False
    per_level: bool = False
    per_effort: int = 0
    only: str = ""


@lru_cache(maxsize=256)
def plus(stat: str, amount: int) -> Stat:
    return Stat(stat=stat, add=amount)


class Skill(Data):
    skill: str
    rank: Rank = "trained"
    cap: int | None = None
    stacks: bool = True


class Roll(Data):
    roll: str
    ease: int = 0
    hinder: int = 0
    asset: int = 0
    free_effort: int = 0
    outright: bool = False
    bonus: int = 0


class Practice(Data):
    practice: tuple[str, ...]


class Attack(Data):
    attack: str
    add: int = 0
    rank: Rank | None = None
    ease: int = 0
    hinder: int = 0
    asset: int = 0
    free_effort: int = 0
    outright: bool = False
    bonus: int = 0
    counts_as: Weight | None = None
    farther: int = 0
    per_level: bool = False


class Strike(Data):
    strike: str
    damage: int = 0
    per_level: bool = False
    weight: Weight | None = None
    range: Range = "immediate"
    pool: StatName | None = None
    ignores_armor: bool = False
    area: bool = False
    on_miss: int = 0
    free: bool = False
    tags: tuple[str, ...] = ()
    text: str = ""


class Recovery(Data):
    recovery: Literal["extra", "remove", "retime", "restrict"]
    slot: Rest = "action"
    to: str = ""
    pools: tuple[StatName, ...] = ()


class Restore(Data):
    restore: Literal["might", "speed", "intellect", "any"]
    points: int = 1
    per_level: bool = False


class Grant(Data):
    grant: Literal["ability", "cantrip", "mutation", "power-shift"]
    id: str = ""
    among: tuple[str, ...] = ()
    group: str = ""
    count: int = 1
    optional: bool = False
    instead: bool = False
    preset: dict[str, tuple[str, ...]] = {}


class Gear(Data):
    gear: Literal["item", "weapon", "armor", "shield", "cypher", "artifact", "money"]
    name: str = ""
    count: int = 1
    optional: bool = False
    price: Price | None = None
    weights: tuple[Weight, ...] = ()
    tags: tuple[str, ...] = ()
    range: Range | None = None
    armor: int | None = None
    speed_cost: int | None = None
    text: str = ""


class Companion(Data):
    companion: Id
    name: str
    level: int
    count: int = 1
    health: int | None = None
    armor: int = 0
    damage: int | None = None
    follower: bool = False
    tasks: int = 0
    text: str = ""


class Promote(Data):
    promote: str
    at_least: int = 0
    add: int = 0
    health: int = 0
    armor: int = 0
    damage: int = 0
    text: str = ""


class Offer(Data):
    offer: tuple[str, ...]
    tier: int = 1


class Rule(Data):
    rule: Literal[
        "damage-track-relief",
        "no-spending",
        "spare-pool",
        "reroll-bonus",
        "intrusion-range",
        "repay",
        "cheats-death",
        "roll-twice",
    ]
    amount: int = 1
    pool: str = ""


class Note(Data):
    note: str
    text: str
    cost: str | None = None


class Branch(Data):
    id: Id
    name: str
    text: str = ""
    cost: str | None = None
    then: tuple[Effect, ...] = ()


class Choose(Data):
    choose: Id
    label: str
    count: int = 1
    points: int = 0
    among: (
        tuple[str, ...]
        | Literal["skills", "stats", "defenses", "attack-classes", "weapons", "attacks"]
        | Literal["abilities", "companions"]
    ) = ()
    free: bool = False
    must_be: Literal["untrained", "trained", "zero"] | None = None
    daily: bool = False
    rolled: bool = False
    options: tuple[Branch, ...] = ()
    then: tuple[Effect, ...] = ()


class Test(Data):
    has: str = ""
    trained: str = ""
    tier: int = 0
    level: int = 0
    copy_: int = Field(0, alias="copy")


class If(Data):
    if_: Test = Field(alias="if")
    then: tuple[Effect, ...] = ()
    else_: tuple[Effect, ...] = Field((), alias="else")


class When(Data):
    when: str
    then: tuple[Effect, ...]


class State(Data):
    state: Id
    name: str = ""
    duration: str = ""
    group: str = ""
    repay: bool = False
    tiring: bool = False
    follows: str = ""
    then: tuple[Effect, ...] = ()


_KINDS = (
    *("stat", "skill", "roll", "practice", "attack", "strike", "recovery", "restore", "grant"),
    *("gear", "companion", "promote", "offer", "rule", "note", "choose", "if", "when", "state"),
)


def _kind(effect: Any) -> str | None:
    # By presence, not position: PostgreSQL reorders the keys of stored JSON.
    if isinstance(effect, dict):
        return next((kind for kind in _KINDS if kind in effect), None)
    return type(effect).__name__.lower()


Effect = Annotated[
    Annotated[Stat, Tag("stat")]
    | Annotated[Skill, Tag("skill")]
    | Annotated[Roll, Tag("roll")]
    | Annotated[Practice, Tag("practice")]
    | Annotated[Attack, Tag("attack")]
    | Annotated[Strike, Tag("strike")]
    | Annotated[Recovery, Tag("recovery")]
    | Annotated[Restore, Tag("restore")]
    | Annotated[Grant, Tag("grant")]
    | Annotated[Gear, Tag("gear")]
    | Annotated[Companion, Tag("companion")]
    | Annotated[Promote, Tag("promote")]
    | Annotated[Offer, Tag("offer")]
    | Annotated[Rule, Tag("rule")]
    | Annotated[Note, Tag("note")]
    | Annotated[Choose, Tag("choose")]
    | Annotated[If, Tag("if")]
    | Annotated[When, Tag("when")]
    | Annotated[State, Tag("state")],
    Discriminator(
        _kind,
        custom_error_type="effect",
        custom_error_message=f"An effect needs one of these keys: {', '.join(_KINDS)}",
    ),
]

for _wrapper in (Branch, Choose, If, When, State):
    _wrapper.model_rebuild()


def nested(effects: tuple[Effect, ...]) -> Iterator[Effect]:
    """Every effect, including those inside wrappers."""
    for effect in effects:
        yield effect
        if isinstance(effect, Choose | If | When | State):
            yield from nested(effect.then)
        if isinstance(effect, If):
            yield from nested(effect.else_)
        if isinstance(effect, Choose):
            for branch in effect.options:
                yield from nested(branch.then)

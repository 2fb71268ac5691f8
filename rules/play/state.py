"""What changes at the table."""

from __future__ import annotations

from functools import lru_cache
from typing import Annotated, Any, Literal, get_args
from zlib import crc32

from pydantic import Field

from rules.build.record import Answers, Label, Record
from rules.content import effects as fx
from rules.content.entries import Artifact, Cypher, Device, Entry, Equipment

MOST_ITEMS = 500
MOST_PINS = 24
LONGEST_NOTES = 50_000
WEAPON_DAMAGE = {"light": 2, "medium": 4, "heavy": 6}
ARMOR_RATING = {"light": 1, "medium": 2, "heavy": 3}

Count = Annotated[int, Field(ge=0, le=1_000_000)]
Small = Annotated[int, Field(ge=0, le=999)]
Prose = Annotated[str, Field(max_length=10_000)]
ItemKind = Literal["item", "weapon", "armor", "shield", "ammunition", "cypher", "artifact"]
ITEM_KINDS = get_args(ItemKind)
EQUIPMENT_FIGURES = ("level", "weight", "tags", "range", "damage", "armor", "speed_cost", "only")


class Item(Record):
    """A thing owned. It carries its own figures, so it outlives its catalog entry."""

    id: str
    name: Label
    kind: ItemKind = "item"
    entry: str = ""
    text: Prose = ""
    quantity: Count = 1
    in_use: bool = True
    gone: bool = False  # a starting item cannot be deleted, only marked
    order: int = 0
    level: Small | None = None
    weight: fx.Weight | None = None
    tags: tuple[str, ...] = ()
    range: fx.Range | None = None
    damage: Small | None = None
    armor: Small | None = None
    speed_cost: Small | None = None
    only: str = ""
    depletion: str = ""
    depleted: bool = False
    unidentified: bool = False
    duration: str = ""
    table: tuple[tuple[Annotated[int, Field(ge=1)], str], ...] = ()
    effects: tuple[fx.Effect, ...] = ()

    @classmethod
    def of(cls, entry: Entry, id: str, level: int | None = None) -> Item:
        return cls._pattern(entry, level).model_copy(update={"id": id})

    @classmethod
    @lru_cache(maxsize=384)
    def _pattern(cls, entry: Entry, level: int | None) -> Item:
        fields: dict[str, Any] = {"text": entry.text, "level": level, "effects": entry.effects}
        if isinstance(entry, Equipment):
            fields |= {figure: getattr(entry, figure) for figure in EQUIPMENT_FIGURES}
            fields["kind"] = entry.category if entry.category in ITEM_KINDS else "item"
        elif isinstance(entry, Device):
            fields |= {
                "kind": entry.kind,
                "text": "\n".join((entry.text, *table_lines(entry.table))),
            }
        if isinstance(entry, Cypher):
            fields |= {"duration": entry.duration, "tags": entry.groups, "table": entry.table}
        elif isinstance(entry, Artifact):
            fields["depletion"] = entry.depletion
        return cls(id="", name=entry.name, entry=entry.key, **fields)

    @classmethod
    def typed(cls, id: str, name: str, kind: str) -> Item:
        """`kind` is an item kind, “heavy armor”, or a class of weapon such as “light bladed”."""
        weight, _, sort = kind.partition(" ")
        if not sort:
            return cls.model_validate({"id": id, "name": name, "kind": kind})
        figures: dict[str, object] = {"kind": "armor"}
        if sort != "armor":
            figures = {
                "kind": "weapon",
                "tags": [sort],
                "range": "long" if sort == "ranged" else None,
            }
        return cls.model_validate({"id": id, "name": name, "weight": weight, **figures})

    @property
    def lacks_level(self) -> bool:
        """As when it was copied from a sheet that gave none."""
        by_level = (getattr(effect, "per_level", False) for effect in fx.nested(self.effects))
        return self.level is None and any(by_level)

    @property
    def weapon_damage(self) -> int:
        return WEAPON_DAMAGE[self.weight or "light"] if self.damage is None else self.damage

    @property
    def figures(self) -> list[str]:
        return self.figures_with()

    def figures_with(self, armor_cost: int | None = None) -> list[str]:
        """Its numbers in a few words each. A wearer's own cost stands in for the listed one."""
        if self.kind == "weapon":
            reach = [f"{self.range} range"] if self.range else []
            return [self.weight or "weapon", f"{self.weapon_damage} damage", *reach]
        if self.kind == "armor":
            only = f" against {self.only}" if self.only else ""
            cost = self.armor_cost if armor_cost is None else armor_cost
            return [f"Armor {self.armor_rating}{only}", f"Speed Effort +{cost}"]
        if self.kind == "shield":
            return ["asset to Speed defense"]
        return [f"level {self.level}"] if self.level else []

    @property
    def armor_rating(self) -> int:
        return ARMOR_RATING.get(self.weight or "", 0) if self.armor is None else self.armor

    @property
    def armor_cost(self) -> int:
        own = self.speed_cost
        return ARMOR_RATING.get(self.weight or "", 0) if own is None else own


def table_lines(rows: tuple[tuple[int, str], ...]) -> list[str]:
    lows = (1, *(highest + 1 for highest, _ in rows))
    return [
        f"{low}–{high}: {result}" if low < high else f"{high}: {result}"
        for low, (high, result) in zip(lows, rows, strict=False)
    ]


class Condition(Record):
    label: Label
    duration: str = ""
    effects: tuple[fx.Effect, ...] = ()
    one_roll: bool = False
    level: int = 0


class Wound(Record):
    label: Label
    pool: str
    points: Small


class ArcProgress(Record):
    entry: str = ""
    name: Label
    goal: Prose = ""
    reached: list[Literal["opening", "step", "success", "failure", "resolution"]] = []


class Notes(Record):
    text: Annotated[str, Field(max_length=LONGEST_NOTES)] = ""
    # A text that was overwritten from a stale page waits here until someone has seen it.
    others: list[str] = []

    @property
    def version(self) -> str:
        return str(crc32(self.text.encode()))

    def edit(self, text: str, version: str) -> None:
        if version != self.version and self.text and self.text != text:
            self.others.append(self.text)
        self.text = text


class UsedCypher(Record):
    """The latest one, so that its words can be read after it is gone."""

    name: str
    source: str = ""
    text: str = ""
    result: str = ""
    healed: str = ""


class Start(Record):
    """A state that has been paid for."""

    state: str
    effort: Small = 0


class RollRecord(Record):
    """The latest roll, with all that a reroll needs."""

    task: str
    name: str
    stat: str = ""
    steps: int
    bonus: int = 0
    difficulty: int | None = None
    dice: list[int] = []
    first_dice: int = 1  # those after them are rerolls
    reroll_bonus: int = 0
    paid: dict[str, int] = {}
    refunded: bool = False
    effort: int = 0
    damage: int | None = None
    damage_on_miss: int = 0
    ignores_armor: bool = False
    mental: bool = False
    area: bool = False
    impaired: bool = False
    intrusion_range: int = 1
    starts: Start | None = None  # until a success has started it
    call: str = ""
    touch: str = ""


class Setting(Record):
    """What a task was last rolled with, apart from Effort."""

    difficulty: int | None = None
    assets: int = 0
    switches: list[str] = []

    @property
    def sources(self) -> list[str]:
        return [key.partition("|")[0] for key in self.switches]


PASSING = (
    *("spent", "special_damage", "wounds", "recoveries_used", "recovered", "companion_damage"),
    *("states", "repeats", "lasted", "ended", "conditions"),
)


class PlayState(Record):
    spent: dict[str, Count] = {}
    special_damage: int = Field(0, ge=0, le=3)
    wounds: dict[str, Wound] = {}
    recoveries_used: Small = 0
    recovered: Small = 0  # rolled, and not yet shared among the Pools
    day: int = 1
    xp: Count = 0
    money: int = Field(0, ge=-(10**12), le=10**12)
    items: dict[str, Item] = Field({}, max_length=MOST_ITEMS)
    states: dict[str, Small] = {}  # those that are on → the levels of Effort put into each
    repeats: dict[str, Small] = {}  # uses of a tiring state since the last ten-hour rest
    lasted: dict[str, float] = {}  # minutes of rest that a state or condition has been through
    ended: list[str] = []  # states whose aftermath is still to be chosen
    conditions: dict[str, Condition] = {}
    daily: Answers = {}
    prepared: dict[str, str] = {}  # a learned spell → the ability whose place it takes
    companion_damage: dict[str, Small] = {}
    companion_names: dict[str, Label] = {}
    arcs: dict[str, ArcProgress] = {}
    notes: Notes = Field(default_factory=Notes)
    pins: list[Label] = Field([], max_length=MOST_PINS)  # keys of table aids
    retired: bool = False
    used: UsedCypher | None = None
    roll: RollRecord | None = None
    settings: dict[str, Setting] = {}  # by task, for the latest few

    def rested(self) -> PlayState:
        """Without all that time would heal or end."""
        fresh = PlayState()
        return self.model_copy(update={name: getattr(fresh, name) for name in PASSING})

"""A derived character: everything that a page, a PDF or an export shows."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum

from msgspec import Struct, field

from rules.build.record import Build
from rules.build.slots import Slot
from rules.content import effects as fx
from rules.content.cost import Cost, parse_cost
from rules.content.entries import Descriptor, Entry, Flavor, Focus, Type
from rules.house_rules import HouseRules
from rules.numbers import Total
from rules.play.state import ArcProgress, Item, PlayState
from rules.words import article


class Track(IntEnum):
    HALE = 0
    IMPAIRED = 1
    DEBILITATED = 2
    DEAD = 3

    @property
    def label(self) -> str:
        return self.name.title()


class Pool(Struct):
    id: str
    name: str
    maximum: Total
    current: int
    edge: Total
    lasting: int  # wounds, which recovery rolls do not heal
    per_level: Total  # surcharges on each level of Effort
    per_roll: Total  # surcharges once, when any Effort is used
    weakness: Total

    @property
    def is_stat(self) -> bool:
        return self.id in fx.STATS

    @property
    def room(self) -> int:
        """Points that rest or healing can restore."""
        return max(0, self.maximum.value - self.lasting - self.current)


class Modifier(Struct):
    """Anything that alters a task. With `when`, the player says whether it counts."""

    source: str
    target: str  # a task's name, or a selector of attacks
    on_attacks: bool = False
    rank: int = 0
    ease: int = 0
    asset: int = 0
    free_effort: int = 0
    bonus: int = 0
    damage: int = 0
    outright: bool = False
    stacks: bool = True
    cap: int | None = None
    when: str = ""
    cost: str | None = None
    never_attacks: bool = False

    @property
    def needs_effort(self) -> bool:
        return "with Effort applied" in self.when

    @property
    def key(self) -> str:
        """Whatever one use of an ability changes is one switch."""
        target = "" if self.when.startswith("used") and self.cost else self.target
        return f"{self.source}|{target}|{self.when}"


class Skill(Struct):
    id: str
    name: str
    stat: fx.StatName
    rank: int
    steps: Total  # eased, with assets and the rest counted in
    trained: bool  # whether any source gives training or an inability
    notes: list[str]  # what depends on the situation


class Attack(Struct):
    id: str
    name: str
    tags: frozenset[str]
    stats: tuple[fx.StatName, ...]  # the most eased first
    range: str
    damage: Total
    own: list[Modifier]  # from the weapon itself: light, or unpracticed
    steps_with: dict[str, Total] = field(default_factory=dict)  # by stat
    weight: str = ""
    source: str = ""
    ability: str = ""
    cost: str | None = None
    ignores_armor: bool = False
    area: bool = False
    on_miss: int = 0
    harmless: bool = False  # it has an effect, but no damage
    text: str = ""

    @property
    def steps(self) -> Total:
        return self.steps_with[self.stats[0]]


class Ability(Struct):
    id: str
    name: str
    source: str
    text: str
    entry: Entry | None = None
    cost: str | None = None
    action: str = ""
    tier: int = 1
    copies: int = 1
    picks: list[str] = field(default_factory=list)
    states: list[str] = field(default_factory=list)
    scales: bool = False  # Effort makes its state stronger
    owed_effort: int | None = None  # levels that this use takes, if each repeat takes one more
    via: str = ""
    unprepared: bool = False  # cast only with a recovery roll, or slowly

    @property
    def price(self) -> Cost:
        return parse_cost(self.cost)

    @property
    def takes_an_action(self) -> bool:
        return self.action not in ("Enabler", "")

    @property
    def passive(self) -> bool:
        return not (self.cost or self.states or self.takes_an_action)

    @property
    def takes_effort(self) -> bool:
        """On options of its own, apart from easing a roll."""
        return self.scales or self.price.open_ended


class Toggle(Struct):
    id: str
    name: str
    on: bool
    duration: str
    group: str
    repay: bool
    follows: str  # the state of which it is an aftermath
    ability: str


class Companion(Struct):
    id: str
    name: str
    source: str
    level: Total
    health: int
    current: int
    armor: int
    damage: int
    tasks: list[str]
    text: str


class RecoveryRoll(Struct):
    rest: fx.Rest
    time: str
    used: bool = False


class SpecialArmor(Struct):
    source: str
    against: str
    amount: int

    @property
    def key(self) -> str:
        return f"{self.source}|{self.against}"


class Problem(Struct):
    text: str
    slot: Slot
    waiver: str  # what the Build records if the GM allows it; empty if that cannot mend it


@dataclass(slots=True)
class Sheet:
    build: Build
    play: PlayState
    rules: HouseRules
    slots: dict[str, Slot]
    name: str
    tier: int
    descriptors: list[Descriptor]
    type: Type | None
    flavor: Flavor | None
    focus: Focus | None
    pools: dict[str, Pool]
    effort: Total
    armor: Total
    special_armor: list[SpecialArmor]
    armor_cost: Total
    cypher_limit: Total
    recovery_bonus: Total
    recoveries: list[RecoveryRoll]
    recovers: tuple[str, ...]  # the Pools that rest restores
    track: Track
    acts_as: Track  # milder than the track for those who ignore pain
    switches: list[fx.Rule]
    saviors: list[str]  # whatever may cheat death
    modifiers: list[Modifier]
    defenses: list[Skill]  # the three defenses, then initiative
    skills: list[Skill]
    practice: list[str]
    attacks: list[Attack]
    abilities: list[Ability]
    shifts: list[Ability]
    toggles: list[Toggle]
    companions: list[Companion]
    items: list[Item]
    money: int
    currency: str
    arcs: dict[str, ArcProgress]
    story: dict[str, str]
    situational: list[str]  # numbers that change only in some situation
    problems: list[Problem]
    notices: list[str]

    @property
    def stats(self) -> list[Pool]:
        return [self.pools[stat] for stat in fx.STATS]

    @property
    def cyphers(self) -> list[Item]:
        return [item for item in self.items if item.kind == "cypher"]

    @property
    def artifacts(self) -> list[Item]:
        return [item for item in self.items if item.kind == "artifact"]

    @property
    def gear(self) -> list[Item]:
        return [item for item in self.items if item.kind not in ("cypher", "artifact")]

    @property
    def cyphers_carried(self) -> int:
        return sum(cypher.quantity for cypher in self.cyphers)

    @property
    def next_recovery(self) -> RecoveryRoll | None:
        return next((roll for roll in self.recoveries if not roll.used), None)

    @property
    def words(self) -> tuple[str, str, str]:
        """The three blanks. A character copied in may name what the catalog lacks."""
        typed = self.build.answer
        return (
            " ".join(d.name for d in self.descriptors) or typed("typed-descriptor"),
            self.type.name if self.type else typed("typed-type"),
            self.focus.name if self.focus else typed("typed-focus"),
        )

    @property
    def sentence(self) -> str:
        """“a Strong Warrior who Masters Weaponry”, or as much of it as is chosen."""
        descriptor, type_, focus = self.words
        noun = f"{descriptor} {type_ or 'character'}".strip()
        return f"{article(noun)} {noun}" + (f" who {focus}" if focus else "")

    def switch(self, rule: str) -> list[fx.Rule]:
        return [switch for switch in self.switches if switch.rule == rule]

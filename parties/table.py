"""What is going on at a party's table. It holds the GM's secrets, so no player is sent it whole."""

from typing import Literal

from pydantic import Field, field_validator

from rules.build.record import Label, Record
from rules.play.damage import Kind
from rules.play.state import Count, Item, Prose, Small
from rules.play.tasks import TARGET_A_STEP

MOST_FOES, MOST_CALLS, MOST_HITS = 100, 12, 12
HINDERING = ("Dazed", "Hindered")
FoeTask = Literal["attack", "defense", "mind", "initiative"]


class Intrusion(Record):
    character: str
    text: Prose = ""


class Answer(Record):
    die: int | None
    beats: int
    total: int  # three a step eased, so that rolls can be put in order
    touch: str = ""  # the key of the roll's event


class Call(Record):
    """A roll that the GM asked for."""

    task: str
    name: Label
    stat: str = ""
    difficulty: int | None = None
    hidden: bool = False
    attacker: str = ""
    damage: Small = 0
    kind: Kind = "might"
    waiting: list[str] = []
    answers: dict[str, Answer] = {}
    settled: list[str] = []  # who has taken, or waved off, the damage

    def succeeded(self, character: str) -> bool | None:
        if self.difficulty is None:
            return None
        return max(self.answers[character].beats, 0) >= self.difficulty

    def hurts(self, character: str) -> bool:
        answered = character in self.answers and character not in self.settled
        return bool(self.damage) and answered and not self.succeeded(character)

    @property
    def is_open(self) -> bool:
        """Whether anyone has still to roll, or to take the damage."""
        return bool(self.waiting) or any(map(self.hurts, self.answers))


class Foe(Record):
    name: Label
    entry: str = ""
    level: int
    health: Count
    most_health: Count
    armor: Small = 0
    damage: Small
    conditions: list[Label] = []
    shifts: dict[FoeTask, int] = {}  # levels above or below its own
    place: int = 0  # in the encounter, so that Undo puts it back where it stood

    def level_in(self, task: FoeTask) -> int:
        hindered = sum(condition in HINDERING for condition in self.conditions)
        return max(0, self.level + self.shifts.get(task, 0) - hindered)

    @property
    def initiative(self) -> int:
        return (self.level + self.shifts.get("initiative", 0)) * TARGET_A_STEP


class Hit(Record):
    """A player's attack, waiting for the GM to say which foe it struck."""

    name: str
    beats: int
    damage: int
    plain_damage: int  # if the player takes a minor or major effect instead
    damage_on_miss: int = 0
    ignores_armor: bool = False
    mental: bool = False  # so that a foe's Speed defense does not come into it
    area: bool = False  # stays on offer, for each foe once
    struck: list[str] = []
    round: int = 0

    def lands(self, foe: Foe) -> bool:
        return max(self.beats, 0) >= foe.level_in("mind" if self.mental else "defense")

    def missed(self, foes: dict[str, Foe]) -> dict[str, Foe]:
        return {
            id: foe for id, foe in foes.items() if id not in self.struck and not self.lands(foe)
        }

    def dealt(self, foe: Foe, plain: bool = False, anyway: bool = False) -> int:
        """Before Armor."""
        if not (anyway or self.lands(foe)):
            return self.damage_on_miss
        return self.plain_damage if plain else self.damage


class Table(Record):
    intrusions: dict[str, Intrusion] = {}
    calls: dict[str, Call] = {}
    hits: dict[str, Hit] = {}  # by the key of the roll's event
    foes: dict[str, Foe] = {}
    prepared: dict[Label, list[Foe]] = {}  # encounters for later, by name
    round: int = 0
    encounters_ended: int = 0  # so that Undo carries nothing from one into the next
    initiative: Call | None = None
    intrusion_range: int = Field(1, ge=1, le=20)
    free_intrusions: list[str] = []  # characters whose last roll gave the GM one
    unidentified: dict[str, Item] = {}
    pins: list[Label] = []  # keys of table aids

    @field_validator("foes")
    @classmethod
    def _in_their_places(cls, foes: dict[str, Foe]) -> dict[str, Foe]:
        return dict(sorted(foes.items(), key=lambda pair: pair[1].place))

    @property
    def standing(self) -> dict[str, Foe]:
        return {id: foe for id, foe in self.foes.items() if foe.health}

    def excuse(self, character: str) -> None:
        """Stops waiting for someone's rolls."""
        for call in self.all_calls().values():
            call.waiting = [id for id in call.waiting if id != character]

    def keep_to(self, members: list[str]) -> None:
        """Forgets whoever has left the party."""
        self.intrusions = {id: i for id, i in self.intrusions.items() if i.character in members}
        self.free_intrusions = [id for id in self.free_intrusions if id in members]
        for call in self.all_calls().values():
            call.waiting = [id for id in members if id in call.waiting]
            call.answers = {id: answer for id, answer in call.answers.items() if id in members}
            call.settled = [id for id in call.settled if id in members]

    def clear_finished(self) -> None:
        """At a round's end. An attack that the GM has yet to deal out waits one round more."""
        self.calls = {id: call for id, call in self.calls.items() if call.is_open}
        self.free_intrusions = []
        self.hits = {
            id: hit
            for id, hit in self.hits.items()
            if hit.round >= self.round
            and not hit.struck
            and any(map(hit.dealt, self.standing.values()))
        }

    @property
    def rolls(self) -> set[str]:
        """The keys of the rolls that it holds a result of."""
        answers = (answer for call in self.all_calls().values() for answer in call.answers.values())
        return {*self.hits, *(answer.touch for answer in answers if answer.touch)}

    def all_calls(self) -> dict[str, Call]:
        return self.calls | ({"initiative": self.initiative} if self.initiative else {})

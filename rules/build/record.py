"""What the player chose. Never totals."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from rules.content.effects import Effect
from rules.homebrew.copies import Copies

STEPS_A_TIER = 4
TOP_TIER = 6
MOST_ADVANCES = 80
MOST_ADDITIONS = 500
MOST_ANSWERS = 40  # to one slot

Label = Annotated[str, Field(min_length=1, max_length=120)]
Answer = Annotated[str, Field(min_length=1, max_length=500)]
Answers = dict[str, Annotated[list[Answer], Field(max_length=MOST_ANSWERS)]]


class Record(BaseModel):
    model_config = ConfigDict(extra="forbid", serialize_by_alias=True)


class Addition(Record):
    """Anything gained outside the slots: an adjustment, an own skill, a spell bought with XP."""

    label: Label
    kind: Literal["own", "adjustment", "spell", "psionic", "cantrip", "copied"] = "own"
    author: str = ""
    order: int = 0
    tier: int = 1
    effects: tuple[Effect, ...]


class Build(Record):
    edition: Literal["2019"] = "2019"
    seed: int = 0  # fixes the levels of starting cyphers, so that they never reroll
    answers: Answers = {}
    advances: int = Field(0, ge=0, le=MOST_ADVANCES)
    # A character copied in from totals is not asked about the choices that led to them.
    copied_advances: int | None = None
    left_out: list[str] = []  # skills and abilities of its sentence that its old sheet lacked
    additions: dict[str, Addition] = Field({}, max_length=MOST_ADDITIONS)
    allowed: list[str] = []
    homebrew: Copies = {}

    @property
    def tier(self) -> int:
        return tier_after(self.advances)

    @property
    def name(self) -> str:
        return self.answer("name")

    def answer(self, slot: str) -> str:
        return next(iter(self.answers.get(slot, ())), "")


def tier_after(advances: int) -> int:
    return min(TOP_TIER, 1 + advances // STEPS_A_TIER)


def advances_for(tier: int) -> int:
    return (tier - 1) * STEPS_A_TIER

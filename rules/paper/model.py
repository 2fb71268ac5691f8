"""What a sheet from elsewhere says, and the character that is being made to agree with it."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import BaseModel, Field

from rules.build import advancement, answers
from rules.build.record import TOP_TIER, Addition, Build, Label
from rules.content import effects as fx
from rules.content.catalog import Catalog
from rules.house_rules import HouseRules
from rules.play.state import LONGEST_NOTES, MOST_ITEMS, Item, PlayState, Prose, Small, Wound
from rules.sheet.derive import derive
from rules.sheet.model import Sheet

MOST_LISTED = 300
Signed = Annotated[int, Field(ge=-999, le=999)]


class PaperAbility(BaseModel):
    name: Label
    text: Prose = ""
    cost: str | None = None


class PaperAttack(BaseModel):
    name: Label
    text: Prose = ""
    weight: fx.Weight | None = None
    damage: Small | None = None
    steps: Signed | None = None  # eased, with training counted in
    range: fx.Range | None = None
    stat: fx.StatName | None = None
    ignores_armor: bool = False
    in_use: bool = True


class Paper(BaseModel):
    """A total left out stays as the rules work it out."""

    name: Label
    descriptor: str = Field("", max_length=120)
    type: str = Field("", max_length=120)
    focus: str = Field("", max_length=120)
    flavor: str = Field("", max_length=120)
    genre: str = ""
    only_these_skills: bool = False  # as `complete`, for skills alone
    complete: bool = False  # leave out the sentence's skills and abilities that it does not list
    tier: int = Field(1, ge=1, le=TOP_TIER)
    steps: list[str] = []  # already bought toward the next tier
    pools: dict[str, Small] = {}
    edge: dict[str, Small] = {}
    effort: int | None = Field(None, ge=0, le=advancement.MOST_EFFORT)
    armor: Small | None = None
    armor_sources: dict[Label, Signed] = Field({}, max_length=MOST_LISTED)  # not worn: Ward
    armor_cost: Small | None = None
    cypher_limit: Small | None = None
    recovery_bonus: Signed | None = None
    recoveries: dict[fx.Rest, Annotated[int, Field(ge=0, le=20)]] = {}  # rolls a day
    skills: dict[Label, int] = Field({}, max_length=MOST_LISTED)  # ranks, −1 to 2
    eased: dict[Label, Signed] = {}  # a skill's steps beyond its rank
    abilities_add_training: bool = False  # the ranks leave out what abilities give
    abilities: list[PaperAbility] = Field([], max_length=MOST_LISTED)
    shifts: dict[Label, Annotated[int, Field(ge=0, le=12)]] = Field({}, max_length=20)
    attacks: list[PaperAttack] = Field([], max_length=MOST_LISTED)
    # None keeps the gear that the sentence gives by name.
    items: list[Item] | None = Field(None, max_length=MOST_ITEMS)

    current: dict[str, Small] = {}
    wounds: list[Wound] = Field([], max_length=MOST_LISTED)
    track: int = Field(0, ge=0, le=3)
    recoveries_used: Small = 0
    xp: Small = 0
    money: int | None = Field(None, ge=-(10**11), le=10**11)
    notes: str = Field("", max_length=LONGEST_NOTES)


@dataclass
class Copy:
    catalog: Catalog
    paper: Paper
    rules: HouseRules
    label: str
    build: Build
    play: PlayState
    report: list[str]

    def sheet(self) -> Sheet:
        return derive(self.catalog, self.build, self.play, self.rules)

    def add(self, kind: str, *effects: fx.Effect, label: str = "") -> None:
        if effects:
            addition = {"label": label or self.label, "kind": kind, "effects": effects}
            id = f"copied-{len(self.build.additions)}"
            answers.add(self.build, id, Addition.model_validate(addition))

    def tell(self, heading: str, names: list[str]) -> None:
        if names:
            self.report.append(f"{heading}: {'; '.join(names)}.")

"""What a table agrees on. docs/rulings.md gives the default behind each switch."""

from typing import Annotated

from pydantic import Field

from rules.content.effects import Data
from rules.homebrew.ids import PACK_ID, local

CORE = "core"


class HouseRules(Data):
    packs: tuple[str, ...] = Field((), title="Genres")
    start_tier: int = Field(1, ge=1, le=6, title="Starting tier")
    start_cyphers: Annotated[int, Field(ge=0, le=6)] | None = Field(None, title="Starting cyphers")
    power_shifts: int = Field(0, ge=0, le=12, title="Power shifts")
    shift_cap: int = Field(3, ge=1, le=12, title="Most shifts in one category")
    two_descriptors: bool = Field(
        False, title="Two descriptors", description="Or a species and a descriptor."
    )
    merge_flavors: bool = Field(
        False,
        title="Flavors cost no trade",
        description="A flavor's abilities simply join the type's list.",
    )
    customize: bool = Field(
        False,
        title="Customized types",
        description="Trade Pool points, move Edge, take drawbacks for skills.",
    )
    substitutes: bool = Field(
        False,
        title="Substitute focus abilities",
        description="Trade a focus ability for one from the general list.",
    )
    spells: bool = Field(False, title="Spells for XP", description="3 XP each.")
    psionics: bool = Field(False, title="Psionics for XP", description="3 XP each.")
    cantrips: bool = Field(False, title="Cantrips for XP", description="Two for 2 XP.")
    armor_surcharge: bool = Field(
        False,
        title="Unpracticed armor costs more",
        description="1 more point a level of Speed Effort.",
    )
    prerequisites: bool = Field(
        False,
        title="Enforce prerequisites",
        description="An ability that builds on another cannot be taken without it.",
    )
    other_replaces_skill: bool = Field(
        False,
        title="“Other” replaces only the skill step",
        description="By default it may replace any one step of advancement.",
    )
    inabilities_stack: bool = Field(
        False,
        title="Inabilities stack",
        description="Two inabilities in a task hinder it by two steps.",
    )
    banned: tuple[str, ...] = Field((), title="Banned entries")
    preselected: tuple[str, ...] = Field((), title="Preselected abilities")

    @property
    def active_packs(self) -> frozenset[str]:
        return frozenset((CORE, *self.packs))

    def differences(self, other: "HouseRules") -> list[str]:
        """How the other rules differ from these, in words."""
        return [
            f"{field.title}: {_said(getattr(other, name))} (was {_said(getattr(self, name))})"
            for name, field in type(self).model_fields.items()
            if getattr(self, name) != getattr(other, name)
        ]


def _said(value: object) -> str:
    if isinstance(value, tuple):
        ids = ("homebrew" if PACK_ID.fullmatch(id) else id.rpartition(":")[2] for id in value)
        names = (local(id).replace("-", " ").title() for id in ids)
        return ", ".join(names) or "none"
    if isinstance(value, bool):
        return "on" if value else "off"
    return "as the type says" if value is None else str(value)

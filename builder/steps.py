"""The builder's pages, and which slots each one asks."""

from dataclasses import dataclass

from builder.layout import is_loss
from rules.build.record import STEPS_A_TIER, TOP_TIER
from rules.build.slots import Slot
from rules.sheet.model import Sheet
from rules.words import slug

SENTENCE = ("descriptor", "type", "focus")
# The title and lede of each page before those of advancement, and after them.
FIRST = {
    "descriptor": ("Descriptor", "The adjective: what colors everything you do."),
    "type": ("Type", "The noun: your place in the group, and most of your abilities."),
    "focus": ("Focus", "The verb: what you do best, and what sets you apart."),
    "pools": ("Pools", "You spend Pool points to try harder, and lose them when hurt."),
    "abilities": ("Abilities", "What you can do, and the choices that come with it."),
}
LAST = {
    "gear": ("Gear", "What you start with. Anything can be changed on the sheet later."),
    "story": ("Story", "Who you are. Pick a suggestion, write your own, or leave it for later."),
    "review": ("Review", "One last look."),
    "options": (
        "Genre and rules",
        "Which books you draw on, and the rules that your table varies.",
    ),
}


@dataclass
class Step:
    id: str
    title: str
    lede: str
    slots: list[Slot]

    @property
    def open(self) -> bool:
        return any(slot.open or slot.rejected for slot in self.slots)

    def brought(self, slot: Slot, value: str) -> list[Slot]:
        """The choices that come straight from an answer, and not from one of those in turn."""
        under = self._under(slot, value)
        return [s for s in under if not any(s.id.startswith(f"{above.id}/") for above in under)]

    def _under(self, slot: Slot, value: str) -> list[Slot]:
        path = f"{slot.id}/{slug(value)}"
        return [other for other in self.slots if other.id.startswith((f"{path}/", f"{path}~"))]

    def inside(self, slot: Slot, value: str) -> list[Slot]:
        """The small choices that a picked ability brings, which are asked on its card."""
        if not slot.id.endswith(("type-abilities", "swap-in", "/type", ".steps")):
            return []
        # What an ability bought as a step brings goes on that ability's card.
        found = self.brought(slot, value) if slot.topic == "step" else self._under(slot, value)
        return [inner for inner in found if inner.form in ("chips", "points")]

    def open_inside(self, slot: Slot) -> list[Slot]:
        values = dict.fromkeys(option.value for option in slot.chosen)
        return [inner for value in values for inner in self.inside(slot, value) if inner.open]

    @property
    def outermost(self) -> list[Slot]:
        inner = {
            s.id for slot in self.slots for o in slot.chosen for s in self.inside(slot, o.value)
        }
        return [slot for slot in self.slots if slot.id not in inner]

    @property
    def rejected(self) -> list[str]:
        return [option.name for slot in self.slots for option in slot.rejected]

    @property
    def traded(self) -> list[str]:
        """The ids of the type's abilities that were traded away on this page."""
        trades = (slot for slot in self.slots if is_loss(slot) and slot.id.endswith("/trade"))
        return [option.value for slot in trades for option in slot.chosen]

    @property
    def round(self) -> int:
        """For a page of advancement, the tier that it leads to; otherwise 0."""
        return int(self.id.removeprefix("tier-")) if self.id.startswith("tier-") else 0


def steps_of(sheet: Sheet, advancing: bool) -> dict[str, Step]:
    """In order. A finished character also has a page for the tier that it is working toward."""
    full, begun = divmod(sheet.build.advances, STEPS_A_TIER)
    rounds = range(2, full + 2 + bool(begun or advancing))
    tiers = {f"tier-{round_}": _tier_titles(round_, advancing) for round_ in rounds}
    steps = {id: Step(id, *titles, []) for id, titles in (FIRST | tiers | LAST).items()}
    for slot in sheet.slots.values():
        if not slot.daily:
            steps[slot.step].slots.append(slot)
    # What to master is asked after the weapons are picked.
    for step in steps.values():
        step.slots.sort(key=lambda slot: slot.topic == "weapons")
    return steps


def _tier_titles(round_: int, advancing: bool) -> tuple[str, str]:
    if round_ > TOP_TIER:
        return f"Beyond 6 ({round_ - TOP_TIER})", "The tier stays 6, but steps can still be bought."
    price = " at 4 XP each" if advancing else " at no cost in XP"
    return f"Tier {round_}", f"Four steps{price}, in any order. The fourth raises your tier."


def after(steps: dict[str, Step], id: str) -> Step:
    """The next page with something to ask. An empty blank of the sentence comes before all else."""
    ids = list(steps)
    blanks = [other for other in SENTENCE if other != id and steps[other].open]
    later = [other for other in ids[ids.index(id) + 1 :] if other not in (*SENTENCE, "options")]
    if id == "options":  # which is beside the sequence, so it leads back to where work is left
        later = [other for other in ids if other != id and steps[other].open]
    return steps[next(iter(blanks + later), "review")]

"""How a slot is drawn."""

from typing import Literal

from rules.build.slots import Slot

Layout = Literal["cards", "chips", "points", "writing", "panel"]
MOST_CHIPS, MOST_CARDS = 12, 24


def is_loss(slot: Slot) -> bool:
    """Its answer is an ability that the character gives up, so it must not look like a pick."""
    return slot.topic == "loss"


def layout(slot: Slot) -> Layout:
    """With "panel", the page holds only what was chosen, and the list opens over it."""
    if slot.form in ("lines", "text"):
        return "writing"
    if slot.form == "points":
        return "points"
    if slot.form == "gear" or is_loss(slot):
        return "panel"
    offered = len(list(slot.values()))
    if slot.form == "chips":
        return "panel" if offered > MOST_CHIPS else "chips"
    # A tier's list grows long too, but its lower tiers fold away.
    return "panel" if offered > MOST_CARDS and not slot.id.startswith("tier-") else "cards"

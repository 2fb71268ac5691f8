"""What an adventurer packs, told from the names of things, so that it holds in any pack."""

import re
from collections.abc import Sequence
from functools import lru_cache

from rules.content.entries import Equipment
from rules.house_rules import CORE

# One thing for each need is enough.
NEEDS = {
    "food": "rations|jerky|preserved food",
    "water": "waterskin|canteen|water filter",
    "light": "torch|flashlight|lantern|lamp|glowstick|everlight",
    "spare light": "candle$",
    "fire": "matches|tinder|lighter",
    "mending": "tape|sewing kit",
    "notes": "chalk|pen and paper",
    "medicine": "first aid|field dressing",
    "bag": "backpack|adventuring pack|carryall|duffel",
    "small bag": "sack|pouch$",
    "rope": "rope",
    "climbing": "climbing gear|grappling hook|grapple",
    "bed": "bedroll|sleeping bag",
    "shelter": "tent|camping gear",
    "prying": "crowbar",
    "tools": "(light|heavy|general) tools|tool set",
    "sight": "binoculars|goggles",
    "talk": "phone|smartphone|communicator",
}
# By the tag of the weapon that shoots it.
AMMUNITION = {"bow": "arrows", "crossbow": "bolts", "gun": "ammo|^bullets"}


@lru_cache(maxsize=4096)
def _need(name: str, ammunition: bool) -> str:
    needs = (AMMUNITION if ammunition else NEEDS).items()
    return next((need for need, words in needs if re.search(rf"(?i)\b({words})\b", name)), "")


def need(entry: Equipment) -> str:
    """What it is packed for, or nothing if an adventurer would leave it in the shop."""
    packed = entry.category in ("gear", "ammunition")
    return _need(entry.name, entry.category == "ammunition") if packed else ""


def goes_with(entry: Equipment, held: Sequence[Equipment]) -> bool:
    """It is no second light, no arrows without a bow, and no smartphone beside a broadsword."""
    if need(entry) and need(entry) in map(need, held):
        return False
    if entry.category == "ammunition" and not any(need(entry) in other.tags for other in held):
        return False
    genres = [{other.pack, *other.also} - {CORE} for other in (entry, *held) if other.also]
    return not entry.also or all(genres[0] & others for others in genres)

"""A sheet's main figures, and what changed between two sheets."""

from rules.sheet.model import Sheet
from rules.words import rank_name, signed

Figures = dict[str, dict[str, str]]


def figures(sheet: Sheet) -> Figures:
    """Values by label, in groups."""
    return {
        "Pools": {pool.name: str(pool.maximum.value) for pool in sheet.pools.values()},
        "Edge": {f"{pool.name} Edge": str(pool.edge.value) for pool in sheet.stats},
        "Numbers": {
            "Tier": str(sheet.tier),
            "Effort": str(sheet.effort.value),
            "Armor": str(sheet.armor.value),
            "Cypher limit": str(sheet.cypher_limit.value),
            "Recovery": f"1d6{signed(sheet.recovery_bonus.value)}",
        },
        "Skills": {s.name: rank_name(s.rank) for s in (*sheet.defenses, *sheet.skills) if s.rank},
        "Abilities": {
            a.name: f"×{a.copies}" if a.copies > 1 else "" for a in sheet.abilities + sheet.shifts
        },
        "Attacks": {a.name: f"{a.damage.value} damage" for a in sheet.attacks if not a.harmless},
    }


def differences(before: Figures, after: Figures) -> dict[str, tuple[str | None, str | None]]:
    """For each label that changed, its old and new value; None where it is absent."""
    return {
        label: (before[group].get(label), after[group].get(label))
        for group in after
        for label in {**before[group], **after[group]}
        if before[group].get(label) != after[group].get(label)
    }

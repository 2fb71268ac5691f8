"""The attack modifiers of the rules, as switches on a roll."""

from rules.sheet.model import Modifier

# The situation, the attacks that it touches, and the steps by which it eases them.
ATTACK_SITUATIONS = (
    ("Target has cover", "all", -1),
    ("Target is prone", "melee", 1),
    ("Target is prone", "ranged", -1),
    ("Attacker has higher ground", "all", 1),
    ("Target is surprised", "all", 2),
    ("Target is wary of an unseen attacker", "all", 1),
    ("Point-blank range", "ranged", 1),
    ("Extreme range", "ranged", -1),
    ("A range band too far", "ranged", -2),
    ("Dim light", "all", -1),
    ("Very dim light, at short range", "all", -2),
    ("Darkness, or an invisible target", "all", -4),
    ("Mist, or a hiding target", "ranged", -1),
    ("Deep water", "all", -1),
    ("Underwater, slashing or bashing", "melee", -2),
    ("Target is moving fast", "all", -1),
    ("Attacker is riding or jostled", "all", -1),
)


def for_attack(tags: frozenset[str]) -> list[Modifier]:
    return [
        Modifier(name, reach, ease=steps, when="situation")
        for name, reach, steps in ATTACK_SITUATIONS
        if reach in tags
    ]


def for_defense() -> list[Modifier]:
    """What hinders a foe's attack eases the defense, since only players roll."""
    return [
        Modifier(
            name if reach == "all" else f"{name} ({reach})", reach, ease=-steps, when="situation"
        )
        for name, reach, steps in ATTACK_SITUATIONS
    ]

"""What a player rolls for a companion (ruling 44)."""

from rules.content import effects as fx
from rules.numbers import NOTHING, Part, Total
from rules.sheet.model import Attack, Companion, Modifier

STATS: tuple[fx.StatName, ...] = ("might",)  # it has no Pools, so which one makes no difference


def attack(companion: Companion) -> Attack:
    return Attack(
        id=companion.id,
        name=f"{companion.name}’s attack",
        tags=frozenset({"all"}),
        stats=STATS,
        range="immediate",
        damage=Total([Part(companion.name, companion.damage)]),
        own=[],
        steps_with=dict.fromkeys(STATS, NOTHING),
        harmless=not companion.damage,
    )


def modifications(companion: Companion) -> list[Modifier]:
    """At its own tasks it counts as a level higher."""
    knack = Modifier("Modification", "all", ease=1, when="if it is good at this")
    return [knack] if companion.tasks else []


def why_not(companion: Companion, effort: int, prices: dict[str, Total]) -> str:
    if not companion.current:
        return f"{companion.name} has no health left."
    if effort or any(price.parts for price in prices.values()):
        return f"{companion.name} cannot apply Effort or spend your points."
    return ""

"""How modifiers add up to steps, within their caps."""

from collections.abc import Iterable, Sequence, Set
from functools import lru_cache

from rules.content import effects as fx
from rules.house_rules import HouseRules
from rules.numbers import NOTHING, Part, Total
from rules.sheet.model import Modifier
from rules.words import eased, plural, rank_name, signed

MOST_ASSETS = 2
MOST_TRAINING = 2
BONUS_AN_ASSET = 3
BROAD_TARGETS = frozenset(("all", "defense", *fx.STATS))


@lru_cache(maxsize=1024)
def targets(name: str, stat: str) -> frozenset[str]:
    """The names by which a modifier can reach a task."""
    is_defense = name.endswith(" defense") and name.split()[0] in fx.STATS
    return frozenset((name, stat, "all", *(("defense",) if is_defense else ())))


def reaches(modifier: Modifier, names: Set[str], tags: frozenset[str] = frozenset()) -> bool:
    if modifier.on_attacks:
        return tags.issuperset(modifier.target.split())
    return modifier.target in names


def training(modifiers: Sequence[Modifier], rules: HouseRules) -> Total:
    total = Total([Part(m.source, m.rank) for m in modifiers if m.rank and m.stacks])
    for modifier in modifiers:
        if not modifier.stacks and total.value < 1:
            total = Total((*total.parts, Part(modifier.source, modifier.rank)))
    for modifier in modifiers:
        if modifier.cap is not None:
            total = total.within(modifier.source, high=modifier.cap)
    return total.within("Skill limit", None if rules.inabilities_stack else -1, MOST_TRAINING)


def steps(modifiers: Sequence[Modifier], rules: HouseRules) -> Total:
    """Steps eased before Effort: training, assets, and whatever else eases or hinders."""
    return with_training(training(modifiers, rules), modifiers) if modifiers else NOTHING


def with_training(trained: Total, modifiers: Sequence[Modifier]) -> Total:
    modifiers = [m for m in modifiers if m.asset or m.bonus or m.ease]
    if not modifiers:
        return trained
    assets = [Part(f"{m.source} (asset)", m.asset) for m in modifiers if m.asset]
    bonus = sum(modifier.bonus for modifier in modifiers)
    if bonus >= BONUS_AN_ASSET:
        assets.append(Part("+3 on the die (asset)", bonus // BONUS_AN_ASSET))
    return Total(
        (
            *trained.parts,
            *Total(assets).within("Asset limit", high=MOST_ASSETS).parts,
            *(Part(m.source, m.ease) for m in modifiers if m.ease),
        )
    )


def die_bonus(modifiers: Iterable[Modifier]) -> int:
    bonus = sum(modifier.bonus for modifier in modifiers)
    return bonus % BONUS_AN_ASSET if bonus > 0 else bonus


def describe(modifier: Modifier) -> str:
    changes = (
        rank_name(modifier.rank),
        eased(modifier.ease),
        plural(modifier.asset, "asset") if modifier.asset else "",
        "free level of Effort" if modifier.free_effort else "",
        f"{signed(modifier.bonus)} to the die" if modifier.bonus else "",
        f"{signed(modifier.damage)} damage" if modifier.damage else "",
    )
    return ", ".join(change for change in changes if change)

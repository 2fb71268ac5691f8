"""Weapons, fists and attacking abilities."""

from collections.abc import Iterator
from typing import get_args

from rules.build import arms
from rules.build.facts import Origin
from rules.content import effects as fx
from rules.content.cost import parse_cost
from rules.house_rules import HouseRules
from rules.numbers import Part, Total
from rules.play.state import WEAPON_DAMAGE, Item
from rules.sheet import easing
from rules.sheet.model import Attack, Modifier
from rules.sheet.situation import Facts
from rules.words import capital, slug

RANGES: tuple[fx.Range, ...] = get_args(fx.Range)
UNARMED = Item(
    id="unarmed", name="Unarmed", kind="weapon", weight="light", tags=("bashing", "unarmed")
)


def attacks(
    facts: Facts,
    items: list[Item],
    practice: arms.Selectors,
    modifiers: list[Modifier],
    rules: HouseRules,
) -> list[Attack]:
    weapons = [item for item in items if item.kind == "weapon" and item.quantity]
    found = [
        *(attack for weapon in weapons for attack in _with_weapon(weapon)),
        *(_strike(strike, origin, when) for strike, origin, when in facts.possible(fx.Strike)),
        *_with_weapon(UNARMED),
    ]
    unique = {attack.id: attack for attack in found}
    reshaping = [(e, origin) for e, origin in facts.certain(fx.Attack) if e.counts_as or e.farther]
    standing_ones = [modifier for modifier in modifiers if not modifier.when]
    by_stat = any(modifier.target in fx.STATS for modifier in standing_ones)
    for attack in unique.values():
        _reshape(attack, reshaping)
        _add_own_modifiers(attack, practice)
        standing = reaching(attack, attack.stats[0], standing_ones)
        attack.steps_with = dict.fromkeys(attack.stats, easing.steps(standing, rules))
        if by_stat:  # seldom, so the others are worked out only then
            _weigh_stats(attack, standing_ones, rules)
        bonuses = [Part(m.source, m.damage) for m in standing if m.damage]
        if not attack.harmless:
            attack.damage = Total((*attack.damage.parts, *bonuses)).within("At least 0", low=0)
    return list(unique.values())


def reaching(attack: Attack, stat: str, modifiers: list[Modifier]) -> list[Modifier]:
    """Training in an ability is a skill that bears the ability's name."""
    names = {"all", stat, attack.name.lower(), attack.ability.lower()}
    others = (m for m in modifiers if not m.never_attacks)
    return attack.own + [m for m in others if easing.reaches(m, names, attack.tags)]


def _weigh_stats(attack: Attack, standing: list[Modifier], rules: HouseRules) -> None:
    for stat in attack.stats[1:]:
        attack.steps_with[stat] = easing.steps(reaching(attack, stat, standing), rules)
    attack.stats = tuple(sorted(attack.stats, key=lambda stat: -attack.steps_with[stat].value))


def _with_weapon(weapon: Item) -> Iterator[Attack]:
    ways, damage = arms.ways_to_use(weapon), weapon.weapon_damage
    for reach, tags in ways.items():
        melee = reach == "melee"
        name = f"{weapon.name}, thrown" if "melee" in ways and not melee else weapon.name
        yield Attack(
            id=slug(name),
            name=name,
            tags=(tags - {"weapon"} if weapon is UNARMED else tags) | {slug(weapon.name)},
            stats=("might", "speed") if melee else ("speed",),
            range="immediate" if melee else weapon.range or "short",
            damage=Total([Part(weapon.name, damage)]),
            own=[],
            weight=weapon.weight or "",
            area="explosive" in tags,
            harmless=not damage,
        )


def _strike(strike: fx.Strike, origin: Origin, when: str) -> Attack:
    cost = None if strike.free else origin.cost
    close = strike.range == "immediate" and not strike.area and "ranged" not in strike.tags
    melee = close or "melee" in strike.tags
    tags = {"all", slug(strike.strike), "melee" if melee else "ranged", *strike.tags}
    harmless = not (strike.damage or strike.weight)
    tags.add("exotic" if harmless or strike.ignores_armor else "forceful")
    if origin.gain:
        tags |= {"ability", origin.gain.entry.id}
    usual: tuple[str, ...] = ("might", "speed") if melee else ("speed",)
    stats = (strike.pool,) if strike.pool else parse_cost(cost).pools or usual
    return Attack(
        id=slug(strike.strike),
        name=capital(strike.strike),
        tags=frozenset(tags),
        stats=stats,  # type: ignore[arg-type]
        range=strike.range,
        damage=Total(
            [Part(origin.source, strike.damage or WEAPON_DAMAGE.get(strike.weight or "", 0))]
        ),
        own=[],
        weight=strike.weight or "",
        ability=origin.gain.entry.name if origin.gain else "",
        cost=cost,
        ignores_armor=strike.ignores_armor,
        area=strike.area,
        on_miss=strike.on_miss,
        harmless=harmless,
        source=origin.source,
        text=" ".join(filter(None, (strike.text, when.removeprefix("used")))),
    )


def _reshape(attack: Attack, effects: list[tuple[fx.Attack, Origin]]) -> None:
    """Abilities that change an attack's weight or range."""
    for effect, origin in effects:
        if {attack.weight, *attack.tags}.issuperset(effect.attack.split()):
            gained = WEAPON_DAMAGE.get(effect.counts_as or "", 0) - WEAPON_DAMAGE.get(
                attack.weight, 0
            )
            if effect.counts_as and gained > 0:  # of several, the heaviest
                attack.damage = Total((*attack.damage.parts, Part(origin.source, gained)))
                attack.weight = effect.counts_as
            farther = RANGES.index(attack.range) + effect.farther
            attack.range = RANGES[max(0, min(farther, len(RANGES) - 1))]
    attack.tags |= {attack.weight}


def _add_own_modifiers(attack: Attack, practice: arms.Selectors) -> None:
    if attack.weight == "light":
        attack.own.append(Modifier("Light weapon", "all", ease=1))
    practiced = any(attack.tags.issuperset(selector.split()) for selector in practice)
    if "weapon" in attack.tags and "ability" not in attack.tags and attack.weight and not practiced:
        attack.own.append(Modifier(f"Not practiced with {attack.weight} weapons", "all", ease=-1))

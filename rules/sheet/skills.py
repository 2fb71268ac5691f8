"""Skills, defenses and every modifier to a roll."""

from collections import defaultdict

from rules.content import effects as fx
from rules.content.catalog import Catalog
from rules.content.summary import attacks_name
from rules.house_rules import HouseRules
from rules.numbers import NOTHING
from rules.play.state import Item
from rules.sheet import easing
from rules.sheet.model import Modifier, Skill
from rules.sheet.situation import Facts
from rules.words import RANKS, capital

NOT_ATTACKING = "not attacking"  # a condition that the roll itself settles
ALWAYS_SHOWN: dict[str, fx.StatName] = {
    **{f"{stat} defense": stat for stat in fx.STATS},
    "initiative": "speed",
}


def modifiers(facts: Facts, items: list[Item]) -> list[Modifier]:
    found = []
    for skill, origin, when in facts.possible(fx.Skill):
        rank = RANKS[skill.rank] if skill.cap is None else 0
        modifier = Modifier(origin.source, skill.skill.lower(), False, rank, when=when)
        modifier.stacks, modifier.cap = skill.stacks, skill.cap
        found.append((modifier, origin))
    for roll, origin, when in facts.possible(fx.Roll):
        modifier = _changing(roll, roll.roll.lower(), origin.source, when)
        modifier.never_attacks = when == NOT_ATTACKING or "noncombat" in when
        if when == NOT_ATTACKING:
            modifier.when = ""
        found.append((modifier, origin))
    for attack, origin, when in facts.possible(fx.Attack):
        modifier = _changing(attack, attack.attack, origin.source, when)
        modifier.on_attacks, modifier.damage = True, attack.add
        modifier.rank = RANKS.get(attack.rank or "", 0)
        found.append((modifier, origin))
    for modifier, origin in found:
        if modifier.when.startswith("used"):
            modifier.cost = origin.cost
    shields = [item.name for item in items if item.kind == "shield" and item.in_use]
    shield = [Modifier(name, "speed defense", asset=1) for name in shields[:1]]
    return [modifier for modifier, _ in found] + shield


def _changing(effect: fx.Roll | fx.Attack, target: str, source: str, when: str) -> Modifier:
    return Modifier(
        source,
        target,
        ease=effect.ease - effect.hinder,
        asset=effect.asset,
        free_effort=effect.free_effort,
        outright=effect.outright,
        bonus=effect.bonus,
        when=when,
    )


def skills(
    catalog: Catalog, all_modifiers: list[Modifier], rules: HouseRules
) -> tuple[list[Skill], list[Skill]]:
    """The defenses with initiative, and the other skills by name."""
    by_target: dict[str, list[Modifier]] = defaultdict(list)
    for modifier in all_modifiers:
        if not modifier.on_attacks:
            by_target[modifier.target].append(modifier)

    def skill(name: str, stat: fx.StatName) -> Skill:
        targets = by_target.keys() & easing.targets(name, stat)
        if not targets:
            return Skill(name, capital(name), stat, 0, NOTHING, trained=False, notes=[])
        standing = [m for target in sorted(targets) for m in by_target[target] if not m.when]
        own = by_target.get(name, [])
        training = easing.training(standing, rules) if standing else NOTHING
        return Skill(
            id=name,
            name=capital(name),
            stat=stat,
            rank=training.value,
            steps=easing.with_training(training, standing),
            trained=any(modifier.rank and not modifier.when for modifier in own),
            notes=[_note(m) for m in own if m.when or m.free_effort or m.bonus],
        )

    named = sorted(by_target.keys() - easing.BROAD_TARGETS - ALWAYS_SHOWN.keys())
    return (
        [skill(name, stat) for name, stat in ALWAYS_SHOWN.items()],
        [skill(name, usual_stat(catalog, name)) for name in named],
    )


def _note(modifier: Modifier) -> str:
    when = (
        modifier.when.replace("used", f"with {modifier.source}", 1)
        if modifier.when[:4] == "used"
        else modifier.when
    )
    return f"{easing.describe(modifier)} {when}".strip()


def usual_stat(catalog: Catalog, task: str) -> fx.StatName:
    """A first guess, by the task's name or any word of it. The player can change it."""
    for word in (task, *task.split()):
        if word in catalog.task_stats:
            return catalog.task_stats[word]
    return next((stat for stat in fx.STATS if stat in task.split()), "intellect")


def attack_training(all_modifiers: list[Modifier], rules: HouseRules) -> dict[str, int]:
    """Ranks in classes of attack, by display name."""
    classes: dict[str, list[Modifier]] = defaultdict(list)
    for modifier in all_modifiers:
        if modifier.on_attacks and modifier.rank and not modifier.when:
            classes[capital(attacks_name(modifier.target))].append(modifier)
    return {name: easing.training(found, rules).value for name, found in classes.items()}

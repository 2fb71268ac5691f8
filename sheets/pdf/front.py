"""What is touched in play, in the words that the layouts print."""

from collections.abc import Iterable, Iterator
from typing import Any

from rules.build.advancement import STEPS
from rules.build.answers import steps_bought
from rules.play.costs import effort_costs
from rules.play.state import Item
from rules.sheet.model import Attack, Pool, Sheet, Skill, Track
from rules.sheet.skills import attack_training
from rules.words import capital, eased, listing, rank_name, signed
from sheets.pdf.fields import Form

Data = dict[str, Any]

SPARE_CYPHER_SLOTS = 2
MOST_CYPHER_SLOTS = 8
# A longer description would crowd the first page, so it is printed with the gear.
LONGEST_IN_A_SLOT = 330
TRACK_EFFECTS = {
    Track.HALE: "No penalty, for you",
    Track.IMPAIRED: "Effort costs 1 more a level; no minor or major effects",
    Track.DEBILITATED: "You can only crawl, and not even that at 0 Speed",
    Track.DEAD: "",
}
STEP_NAMES = {
    "pools": "+4 to Pools",
    "edge": "+1 Edge",
    "effort": "+1 Effort",
    "skill": "Train a skill",
    "other": "Other",
}


def joined(*parts: object) -> str:
    return " · ".join(str(part) for part in parts if part)


def front(sheet: Sheet, form: Form, xp: int) -> Data:
    relief = max((rule.amount for rule in sheet.switch("damage-track-relief")), default=0)
    # A rested character's boxes stay empty, for pencil. One empty box of three would look a fault.
    spent = any(pool.current != pool.maximum.value for pool in sheet.pools.values())
    return {
        "name": sheet.name,
        "sentence": _sentence(sheet),
        "tier": str(sheet.tier),
        "effort": str(sheet.effort.value),
        "armor": str(sheet.armor.value),
        "xp": form.box("number", "XP", "xp", value=xp or ""),
        "xp-held": str(xp),
        "pools": [_stat(sheet, pool, form, spent) for pool in sheet.stats],
        "extra-pools": [_pool(p, form, spent) for p in sheet.pools.values() if not p.is_stat],
        "recovery": f"1d6 {signed(sheet.recovery_bonus.value)}".replace("+", "+ "),
        "recoveries": recoveries(form, [(roll.time, roll.used) for roll in sheet.recoveries]),
        "track": track(form, sheet.track, relief),
        "in-effect": list(_in_effect(sheet)),
        "attacks": [_attack(attack) for attack in sheet.attacks],
        "practice": _practice(sheet),
        "skills": list(_skills(sheet)),
        "cypher-limit": str(sheet.cypher_limit.value),
        "cyphers": [_cypher(cypher, form) for cypher in sheet.cyphers],
        "slots": slots(form, sheet.cypher_limit.value - sheet.cyphers_carried),
        "steps": steps(form, steps_bought(sheet.build)),
        "more-attacks": form.lines("New attack", 1),
        "more-skills": form.lines("New skill", 2),
        "conditions": form.box("lines", "Conditions and effects", "notes", "conditions"),
        "jottings": form.box("lines", "Notes in play", "notes", "play"),
    }


def recoveries(form: Form, rolls: Iterable[tuple[str, bool]]) -> list[Data]:
    return [
        {"name": time, "field": form.tick(f"Recovery roll, {time}", "recovery", n, on=used)}
        for n, (time, used) in enumerate(rolls, 1)
    ]


def track(form: Form, now: Track = Track.HALE, relief: int = 0) -> list[Data]:
    return [
        {
            "name": step.label,
            "text": TRACK_EFFECTS[step if step is Track.DEAD else Track(max(0, step - relief))],
            "field": form.tick(step.label, "track", step.label, on=now >= step),
        }
        for step in Track
        if step
    ]


def slots(form: Form, free: int) -> list[Data]:
    return [
        {
            "name": form.box("line", f"New cypher {n}", "slot", n),
            "level": form.box("number", f"Level of new cypher {n}", "slot", n, "level"),
            "field": form.tick(f"New cypher {n} is used", "slot", n, "used"),
        }
        for n in range(1, min(max(free, SPARE_CYPHER_SLOTS), MOST_CYPHER_SLOTS) + 1)
    ]


def steps(form: Form, bought: list[str]) -> list[Data]:
    return [
        {"name": STEP_NAMES[id], "field": form.tick(name, "step", id, on=id in bought)}
        for id, (name, _, _) in STEPS.items()
    ]


def counted(item: Item) -> str:
    return item.name + (f" ×{item.quantity}" if item.quantity != 1 else "")


def _sentence(sheet: Sheet) -> list[str]:
    """Small words and chosen words, in turns."""
    descriptor, type_, focus = sheet.words
    words = [f"is {sheet.sentence.split()[0]} ", f"{descriptor} {type_ or 'character'}".strip()]
    if focus:
        words += [" who ", focus]
    if sheet.flavor:
        words += [", flavored with ", sheet.flavor.name]
    return words


def _pool(pool: Pool, form: Form, filled: bool) -> Data:
    shown = pool.current if filled else ""
    return {
        "id": pool.id,
        "name": pool.name,
        "maximum": str(pool.maximum.value),
        "current": str(pool.current),
        "field": form.box("number", f"Current {pool.name}", "pool", pool.id, value=shown),
    }


def _stat(sheet: Sheet, pool: Pool, form: Form, filled: bool) -> Data:
    defense = next(skill for skill in sheet.defenses if skill.id == f"{pool.id} defense")
    prices = effort_costs(sheet, pool.id)
    return {
        **_pool(pool, form, filled),
        "edge": str(pool.edge.value),
        "prices": [str(price) for price in prices],
        "defense": eased(defense.steps.value),
    }


def _in_effect(sheet: Sheet) -> Iterator[str]:
    for armor in sheet.special_armor:
        yield f"{signed(armor.amount)} Armor {armor.against} ({armor.source})"
    if sheet.armor_cost.value:
        yield f"Armor adds {sheet.armor_cost.value} to each level of Speed Effort (counted above)"
    for pool in sheet.stats:
        if pool.weakness.value:
            yield f"Spending {pool.name} costs {pool.weakness.value} more (counted in Effort above)"
    if len(sheet.recovers) < len(sheet.stats):
        yield f"Rest restores {listing(map(capital, sheet.recovers)) or 'no Pool'}"
    yield from sheet.situational
    passing = [(toggle.name, toggle.duration) for toggle in sheet.toggles if toggle.on]
    passing += [(held.label, held.duration) for held in sheet.play.conditions.values()]
    if passing:
        names = (name + f" ({duration})" * bool(duration) for name, duration in passing)
        yield f"In effect now, and not counted in the printed numbers: {listing(names)}"
    for wound in sheet.play.wounds.values():
        yield f"{wound.label}: {wound.points} lasting {capital(wound.pool)} damage"
    if sheet.play.recovered:
        yield f"Recovery points still to share: {sheet.play.recovered}"


def _attack(attack: Attack) -> Data:
    remarks = (attack.cost, attack.area and "area", attack.ignores_armor and "ignores Armor")
    return {
        "name": attack.name,
        "note": joined(*remarks),
        "range": attack.range,
        "steps": _steps(attack.steps.value),
        "damage": "–" if attack.harmless else str(attack.damage.value),
    }


def _steps(count: int) -> str:
    return eased(count).removesuffix(" steps")


def _practice(sheet: Sheet) -> str:
    kinds = [kind.replace("-", " ") for kind in sheet.practice if kind != "unarmed"]
    return f"Practiced with {listing(['all'] if 'all' in kinds else kinds or ['no'])} weapons."


def _skills(sheet: Sheet) -> Iterator[Data]:
    *defenses, initiative = sheet.defenses
    notable = [defense for defense in defenses if defense.trained or defense.notes]
    yield from map(_skill, (initiative, *notable, *sheet.skills))
    for name, rank in attack_training(sheet.modifiers, sheet.rules).items():
        unsaid = dict.fromkeys(("stat", "stat-name", "note"), "")
        yield {"name": name, "rank": rank_name(rank), "steps": _steps(rank), **unsaid}


def _skill(skill: Skill) -> Data:
    return {
        "name": skill.name,
        "stat": skill.stat,
        "stat-name": capital(skill.stat),
        "rank": rank_name(skill.rank),
        "steps": _steps(skill.steps.value),
        "note": "; ".join(skill.notes),
    }


def _cypher(cypher: Item, form: Form) -> Data:
    return {
        "name": counted(cypher),
        "level": str(cypher.level or "?"),
        "text": cypher.text,
        "long": len(cypher.text) + 40 * cypher.text.count("\n") > LONGEST_IN_A_SLOT,
        "field": form.tick(f"{cypher.name} is used", "cypher", cypher.id),
    }

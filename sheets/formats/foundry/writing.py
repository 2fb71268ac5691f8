"""A character as a Foundry actor: its standing totals, with no choices."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from rules.build.answers import steps_bought
from rules.content.effects import WEIGHTS
from rules.content.summary import RESTS
from rules.paper.abilities import CHOSEN
from rules.play import lookup
from rules.play.state import Item
from rules.sheet.model import Ability, Attack, Pool, Sheet, Track
from rules.sheet.skills import attack_training
from rules.words import rank_name
from sheets.formats.foundry.actor import STEPS, SYSTEM
from sheets.formats.foundry.markup import paragraphs
from sheets.formats.portable import Portable

Json = dict[str, Any]
ACTOR_VERSION, ITEM_VERSION = 4, 3
MOST_ACTION_ROLLS, MOST_SHORT_ROLLS = 7, 2


def write(characters: Iterable[Portable]) -> bytes:
    lines = (json.dumps(_actor(one), ensure_ascii=False) + "\n" for one in characters)
    return "".join(lines).encode()


def _actor(character: Portable) -> Json:
    sheet = character.standing
    items = [
        *_skills(sheet),
        *map(_ability, sheet.abilities),
        *(_attack(sheet, attack) for attack in sheet.attacks),
        *_armor(sheet),
        *_belongings(sheet),
        *_afflictions_and_shifts(sheet),
    ]
    extra = [pool for pool in sheet.pools.values() if not pool.is_stat]
    return {
        "name": sheet.name,
        "type": "pc",
        "img": "icons/svg/mystery-man.svg",
        "system": _system(sheet, extra[0] if extra else None),
        "items": [{"_id": f"effortless{n:06}", "sort": n, **item} for n, item in enumerate(items)],
        "effects": [],
        "flags": {"effortless": {"pools": {pool.name: _pool(pool) for pool in extra[1:]}}},
        "_stats": {"systemId": SYSTEM},
    }


def _system(sheet: Sheet, extra: Pool | None) -> Json:
    descriptor, type_, focus = sheet.words
    flavor = sheet.flavor.name if sheet.flavor else sheet.build.answer("typed-flavor")
    bought = steps_bought(sheet.build)
    times = [roll.time for roll in sheet.recoveries]
    actions = min(max(1, times.count(RESTS["action"])), MOST_ACTION_ROLLS)
    shorts = min(sum(1 for time in times if time != RESTS["action"]) - 2, MOST_SHORT_ROLLS)
    shorts = max(0, min(shorts, max(1, times.count(RESTS["ten-minutes"]))))
    rolls = [*_numbered("oneAction", actions), *_numbered("tenMinutes", shorts)]
    used = enumerate((*rolls, "oneHour", "tenHours"))
    return {
        "version": ACTOR_VERSION,
        "basic": {
            "descriptor": descriptor,
            "type": type_,
            "focus": focus,
            "additionalSentence": flavor and f"with {flavor} Flavor",
            "unmaskedForm": "Mask",
            "tier": sheet.tier,
            "effort": sheet.effort.value,
            "xp": sheet.play.xp,
            "advancement": {key: step in bought for key, step in STEPS.items()},
        },
        "pools": {pool.id: _pool(pool) for pool in sheet.stats}
        | ({"additional": _pool(extra)} if extra else {}),
        "combat": {
            "recoveries": {"roll": f"1d6{sheet.recovery_bonus.value:+}"}
            | {key: nth < sheet.play.recoveries_used for nth, key in used},
            "damageTrack": {"state": min(sheet.track, Track.DEBILITATED).label},
            "armor": {"ratingTotal": sheet.armor.value, "costTotal": sheet.armor_cost.value},
        },
        "equipment": {"cypherLimit": sheet.cypher_limit.value},
        "notes": paragraphs(sheet.play.notes.text),
        "gmNotes": "",
        "description": paragraphs(*_story(sheet)),
        "settings": {
            "general": {
                "gameMode": "Cypher",
                "additionalSentence": {"active": bool(flavor)},
                "additionalPool": {
                    "active": bool(extra),
                    "label": extra.name if extra else "",
                    "hasEdge": bool(extra and extra.edge.value),
                },
            },
            "skills": {"powerShifts": {"active": bool(sheet.shifts)}},
            "combat": {
                "numberOneActionRecoveries": actions,
                "numberTenMinuteRecoveries": shorts,
                "lastingDamage": {"active": bool(sheet.play.wounds)},
                "ammo": {"active": any(item.kind == "ammunition" for item in sheet.items)},
            },
            "equipment": {
                "currency": {
                    "active": True,
                    "numberCategories": 1,
                    "labelCategory1": sheet.currency,
                    "quantity1": sheet.money,
                },
                "cyphers": {"active": True},
                "artifacts": {"active": bool(sheet.artifacts)},
            },
        },
    }


def _numbered(key: str, count: int) -> list[str]:
    return [f"{key}{nth if nth > 1 else ''}" for nth in range(1, count + 1)]


def _pool(pool: Pool) -> Json:
    most = pool.maximum.value  # which a form or boost may have taken it past
    return {"value": min(pool.current, most), "max": most, "edge": pool.edge.value}


def _story(sheet: Sheet) -> Iterator[str]:
    yield from (f"{label}: {text}" for label, text in sheet.story.items())
    yield from (f"Arc: {arc.name}. {arc.goal}".strip() for arc in sheet.arcs.values())
    for ally in sheet.companions:
        figures = f"level {ally.level.value}, health {ally.current} of {ally.health}"
        yield f"Companion: {ally.name}, {figures}, damage {ally.damage}, Armor {ally.armor}."


def _item(kind: str, name: str, basic: Json, *text: str, **more: object) -> Json:
    system = {"version": ITEM_VERSION, "description": paragraphs(*text), "archived": False}
    return {
        "name": name,
        "type": kind,
        "img": f"systems/{SYSTEM}/icons/items/{kind}.svg",
        "system": system | {"basic": basic, **more},
    }


def _rating(rank: int) -> str:
    return rank_name(rank).title() or "Practiced"


def _modifier(steps: int) -> str:
    return "hindered" if steps < 0 else "eased"


def _skills(sheet: Sheet) -> Iterator[Json]:
    for skill in (*sheet.defenses, *sheet.skills):
        steps = skill.steps.value - max(skill.rank, -1)
        button = {
            "pool": skill.stat.title(),
            "skill": _rating(skill.rank),
            "stepModifier": _modifier(steps),
            "additionalSteps": abs(steps),
        }
        settings = {"rollButton": button, "general": {"initiative": skill.id == "initiative"}}
        basic = {"rating": _rating(skill.rank)}
        yield _item("skill", skill.name, basic, *skill.notes, settings=settings)
    training = attack_training(sheet.modifiers, sheet.rules)
    for weight in WEIGHTS:
        if f"{weight.title()} weapon attacks" not in training:
            rating = _rating(0 if {weight, "all"} & set(sheet.practice) else -1)
            yield _item("skill", f"{weight.title()} weapons", {"rating": rating})
    for name, rank in training.items():
        yield _item("skill", name, {"rating": _rating(rank)})


def _ability(ability: Ability) -> Json:
    price = ability.price
    cost = f"{price.points}{'+' if price.open_ended else ''}"
    pool = price.pools[0].title() if len(price.pools) == 1 else "Pool"
    if price.xp and not price.pools:
        cost, pool = str(price.xp), "XP"
    picks = CHOSEN + ", ".join(ability.picks) if ability.picks else ""
    action = f"{ability.action}." if ability.action else ""
    return _item("ability", ability.name, {"cost": cost, "pool": pool}, ability.text, action, picks)


def _attack(sheet: Sheet, attack: Attack) -> Json:
    weapon = next((i for i in sheet.gear if i.kind == "weapon" and i.name == attack.name), None)
    armed = attack.weight and (weapon or attack.id == "unarmed" or "weapon" in attack.tags)
    remarks = (attack.cost, attack.area and "area", attack.ignores_armor and "ignores Armor")
    basic = {
        "type": f"{attack.weight} weapon" if armed and not attack.ability else "special ability",
        "damage": attack.damage.value,
        "modifier": _modifier(attack.steps.value),
        "steps": abs(attack.steps.value),
        "range": "" if attack.range == "immediate" else f"{attack.range} range",
        "notes": ", ".join(remark for remark in remarks if isinstance(remark, str)),
        "skillRating": "Practiced",  # `steps` has the training in it
    }
    settings = {"rollButton": {"pool": lookup.attack_stat(sheet, attack).title()}}
    text = weapon.text if weapon else attack.text
    return _item("attack", attack.name, basic, text, settings=settings)


def _armor(sheet: Sheet) -> Iterator[Json]:
    """Foundry sums its active armor items, so each part of the total is one."""
    parts, cost = list(sheet.armor.parts), sheet.armor_cost.value
    suits = [item for item in sheet.items if item.kind == "armor"]
    for suit in sorted(suits, key=lambda suit: -suit.armor_cost):
        basic: Json = {"rating": suit.armor_rating, "cost": suit.armor_cost}
        if suit.in_use:
            part = next((p for p in parts if p == (suit.name, suit.armor_rating)), None)
            basic, cost = {"rating": part.amount if part else 0, "cost": cost}, 0
            if part:
                parts.remove(part)
        basic["type"] = f"{suit.weight} armor" if suit.weight else "n/a"
        basic["notes"] = suit.figures[0] if suit.only else ""
        yield _item("armor", suit.name, basic, suit.text, active=suit.in_use)
    for source, amount in parts:
        basic = {"type": "special ability", "rating": amount, "cost": 0}
        yield _item("armor", source, basic, active=True)
    for shield in (item for item in sheet.items if item.kind == "shield"):
        basic = {"type": "n/a", "rating": 0, "cost": 0, "notes": "Shield"}
        yield _item("armor", shield.name, basic, shield.text, active=shield.in_use)


def _belongings(sheet: Sheet) -> Iterator[Json]:
    """A weapon is gear as well as an attack, since an attack has no quantity."""
    for item in sheet.items:
        if item.kind in ("cypher", "artifact"):
            yield from [_device(item)] * min(item.quantity, 20)
        elif item.kind not in ("armor", "shield"):
            kind = "ammo" if item.kind == "ammunition" else "equipment"
            basic = {"level": item.level, "quantity": item.quantity}
            yield _item(kind, item.name, basic, item.text, archived=not item.in_use)


def _device(item: Item) -> Json:
    # An unidentified item is a placeholder here: its truth is the party's, and never in a sheet.
    basic: Json = {"level": item.level, "identified": not item.unidentified}
    if item.kind == "artifact":
        basic["depletion"] = item.depletion
    settings = {"general": {"nameUnidentified": item.name if item.unidentified else ""}}
    archived = item.depleted or not item.in_use
    return _item(item.kind, item.name, basic, item.text, settings=settings, archived=archived)


def _afflictions_and_shifts(sheet: Sheet) -> Iterator[Json]:
    for wound in sheet.play.wounds.values():
        basic = {"damage": wound.points, "pool": wound.pool.title(), "type": "Lasting"}
        yield _item("lasting-damage", wound.label, basic)
    for shift in sheet.shifts:
        name = shift.name + (f" ({', '.join(shift.picks)})" if shift.picks else "")
        yield _item("power-shift", name, {"shifts": shift.copies}, shift.text)

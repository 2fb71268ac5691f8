"""Attacks: each becomes a weapon or an attack of the player's own, and keeps its figures."""

import re

from rules.content import effects as fx
from rules.paper import names
from rules.paper.model import Copy, PaperAttack
from rules.paper.totals import gap_to
from rules.play.state import Item
from rules.sheet.model import Attack
from rules.words import eased, signed, slug

BODILY = re.compile(r"\b(punch|kick|fists?|unarmed|bite|claws?)\b", re.IGNORECASE)


def add_attacks(copy: Copy) -> None:
    given = copy.sheet().attacks
    thrown = set()
    for attack in copy.paper.attacks:
        armed = attack.weight and not BODILY.search(attack.name)
        is_new = not _same(attack, given) and slug(attack.name) not in thrown
        if _carried(copy, attack, "weapon") or (is_new and armed):
            if "thrown" in _weapon(copy, attack).tags:
                thrown.add(slug(f"{attack.name} thrown"))
        elif is_new:
            strike = fx.Strike(
                strike=attack.name,
                damage=attack.damage or 0,
                weight=attack.weight,
                range=attack.range or "immediate",
                pool=attack.stat,
                ignores_armor=attack.ignores_armor,
                text=attack.text,
            )
            copy.add("copied", strike)


def _same(written: PaperAttack, attacks: list[Attack]) -> Attack | None:
    """By name; or, for “Onslaught, physical”, by its ability and its damage."""
    id = slug(written.name)
    by_ability = (
        attack
        for attack in attacks
        if attack.ability and f"{id}-".startswith(f"{slug(attack.ability)}-")
        if attack.damage.value == written.damage
    )
    return next((attack for attack in attacks if attack.id == id), None) or next(by_ability, None)


def _carried(copy: Copy, attack: PaperAttack, *kinds: str) -> Item | None:
    items = (item for item in copy.play.items.values() if not item.gone and item.kind in kinds)
    return next((item for item in items if slug(item.name) == slug(attack.name)), None)


def _weapon(copy: Copy, attack: PaperAttack) -> Item:
    """A weapon that is listed among the gear too is one thing, not two."""
    item = _carried(copy, attack, "item", "weapon")
    if item is None:
        entry, id = names.equipment(copy.catalog, attack.name), f"weapon-{len(copy.play.items)}"
        item = Item.of(entry, id) if entry else Item(id=id, name=attack.name)
        item.name, item.in_use, item.order = attack.name, attack.in_use, len(copy.play.items)
        copy.play.items[id] = item
    item.kind, item.quantity = "weapon", item.quantity or 1
    item.weight, item.text = attack.weight or item.weight, attack.text or item.text
    if attack.range and "thrown" not in item.tags:
        item.range = attack.range
    if attack.damage == 0 or item.damage == 0:
        item.damage = attack.damage
    return item


def adjust_attacks(copy: Copy) -> None:
    attacks = copy.sheet().attacks
    pairs = [(found, one) for one in copy.paper.attacks if (found := _same(one, attacks))]
    # “Sword” also selects every other sword, so the widest selector is settled first.
    pairs.sort(key=lambda pair: -sum(_reaches(_selector(pair[0]), other) for other in attacks))
    made: list[fx.Attack] = []
    changes = []
    for attack, written in pairs:
        earlier = [effect for effect in made if _reaches(effect.attack, attack)]
        add = steps = 0
        if written.damage is not None and not attack.harmless:
            add = gap_to(written.damage, attack.damage, sum(effect.add for effect in earlier))
        if written.steps is not None:
            steps = written.steps - attack.steps.value - sum(e.ease - e.hinder for e in earlier)
        if add or steps:
            ease, hinder = max(steps, 0), max(-steps, 0)
            made.append(fx.Attack(attack=_selector(attack), add=add, ease=ease, hinder=hinder))
            copy.add("adjustment", made[-1])
            said = (f"{signed(add)} damage" if add else "", eased(steps))
            changes.append(f"{attack.name} ({', '.join(filter(None, said))})")
    copy.tell("Attacks adjusted to keep their figures", changes)


def _selector(attack: Attack) -> str:
    name = attack.id if attack.id in attack.tags else attack.id.removesuffix("-thrown")
    if "weapon" in attack.tags:
        return f"{name} {'melee' if 'melee' in attack.tags else 'ranged'}"
    return name


def _reaches(selector: str, attack: Attack) -> bool:
    return attack.tags.issuperset(selector.split())

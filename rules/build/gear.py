"""Starting gear: what is given, and what is picked within an allowance."""

from __future__ import annotations

from functools import lru_cache
from typing import get_args

from msgspec.structs import replace

from rules import dice
from rules.build.choices import ATTACK_CLASSES, LONGEST_TYPED, each_copy
from rules.build.facts import Origin
from rules.build.slots import Option, Slot
from rules.build.walk import Walk
from rules.content import effects as fx
from rules.content.entries import Artifact, Cypher, Device, Entry, Equipment
from rules.content.summary import gear_name
from rules.play.state import Item
from rules.words import capital, slug

PRICES: tuple[fx.Price, ...] = get_args(fx.Price)
MODELS: dict[str, type[Entry]] = {"cypher": Cypher, "artifact": Artifact}


def give(walk: Walk, gear: fx.Gear, origin: Origin) -> None:
    if gear.gear == "money":
        walk.facts.append((gear, origin))
    elif gear.name:
        here = origin.under(slug(gear.name))
        walk.items.append((_named(walk, gear, here), here))
    else:
        slot = _slot(walk, gear, walk.slot_id(origin, gear.gear, gear.price or ""))
        for option, path in each_copy(slot, walk.ask(slot, origin)):
            here = replace(origin, path=path)
            walk.items.append((_picked(walk, gear, option, here), here))


def _slot(walk: Walk, gear: fx.Gear, id: str) -> Slot:
    model = MODELS.get(gear.gear, Equipment)
    label, kinds = _label_and_kinds(gear)

    def values() -> list[str]:
        offered = walk.catalog.offered(model, walk.packs)
        fitting = [entry for entry in offered if _fits(entry, gear) and walk.allows(entry)]
        if gear.price:  # what uses the whole allowance comes first
            fitting.sort(key=lambda entry: getattr(entry, "price", None) != gear.price)
        return [entry.id for entry in fitting]

    def option(value: str) -> Option | None:
        kind, _, name = value.partition(": ")
        if name and kind in kinds and len(name) <= LONGEST_TYPED:
            return Option(value, name, text=kind, most=gear.count)
        entry = walk.catalog.get(model, value)
        if entry is None:
            return None
        found = walk.entry_option(entry)
        found.most = gear.count
        found.blocked = "" if _fits(entry, gear) else f"Not within “{gear_name(gear)}”"
        return found

    slot = Slot(id, label, "gear", values, option, hint=gear.text, count=gear.count, need="wanted")
    if gear.gear == "cypher" and not gear.text:
        slot.hint = "Powers that work once. You will find more, so use them freely."
    slot.form, slot.topic, slot.typed, slot.typed_kinds = "gear", gear.gear, True, kinds
    return slot


@lru_cache(maxsize=256)
def _label_and_kinds(gear: fx.Gear) -> tuple[str, tuple[str, ...]]:
    name = gear_name(gear)
    return capital(f"up to {name}" if gear.optional else name), _typed_kinds(gear)


def _typed_kinds(gear: fx.Gear) -> tuple[str, ...]:
    weights = gear.weights or fx.WEIGHTS
    if gear.gear == "weapon":
        return tuple(kind for kind in ATTACK_CLASSES if kind.split()[0] in weights)
    if gear.gear == "armor":
        return tuple(f"{weight} armor" for weight in weights)
    return (gear.gear,)


def _fits(entry: Entry, gear: fx.Gear) -> bool:
    if not isinstance(entry, Equipment):
        return set(gear.tags) <= set(entry.groups if isinstance(entry, Cypher) else ())
    if gear.price and (not entry.price or PRICES.index(entry.price) > PRICES.index(gear.price)):
        return False
    if gear.gear == "item":
        return entry.category != "service"
    return (
        entry.category == gear.gear
        and (not gear.weights or entry.weight in gear.weights)
        and set(gear.tags) <= set(entry.tags)
    )


def _named(walk: Walk, gear: fx.Gear, origin: Origin) -> Item:
    known = walk.catalog.named(MODELS.get(gear.gear, Equipment), gear.name)
    if known:
        item = Item.of(known, origin.path, _level(walk, known, origin))
    else:
        item = Item(id=origin.path, name=capital(gear.name)[:120], kind=gear.gear)
    item.quantity = gear.count
    item.weight = gear.weights[0] if gear.weights else item.weight
    item.tags = gear.tags or item.tags
    return _with_figures(item, gear)


def _picked(walk: Walk, gear: fx.Gear, option: Option, origin: Origin) -> Item:
    if option.entry:
        item = Item.of(option.entry, origin.path, _level(walk, option.entry, origin))
    else:
        item = Item.typed(origin.path, option.name, option.text)
    return _with_figures(item, gear)


def _with_figures(item: Item, gear: fx.Gear) -> Item:
    if gear.range:
        item.range = gear.range
    if gear.text:
        item.text = f"{gear.text} {item.text}".strip()
    if gear.armor is not None:
        item.armor = gear.armor
    if gear.speed_cost is not None:
        item.speed_cost = gear.speed_cost
    return item


def _level(walk: Walk, entry: Entry, origin: Origin) -> int | None:
    if not isinstance(entry, Device):
        return None
    return dice.fixed_roll(entry.level, f"{walk.build.seed} {origin.path}")

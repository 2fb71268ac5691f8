"""Random picks that a player might have made."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from random import Random

from rules.build import kit
from rules.build.record import Build
from rules.build.replay import replay
from rules.build.slots import Option, Slot
from rules.build.walk import Walk
from rules.content import effects as fx
from rules.content.catalog import Catalog
from rules.content.cost import parse_cost
from rules.content.entries import Ability, Cypher, Entry, Equipment, Focus, Mutation, Type
from rules.house_rules import CORE, HouseRules
from rules.words import slug

DISTINCTIVE = ("name", "descriptor", "type", "focus")
# Weights, beside an ordinary option's 1.
HARDLY_EVER, RARELY, OFTEN, NEARLY_ALWAYS = 0.0002, 0.02, 4.0, 200.0


def fill(
    catalog: Catalog,
    build: Build,
    rules: HouseRules,
    rng: Random,
    wanted: Callable[[Slot], bool] = lambda slot: True,
    unlike: Sequence[Build] = (),
) -> Walk:
    """Answers the open slots that `wanted` picks out. Legal answers stay and others go."""

    def choose(walk: Walk, slot: Slot) -> Iterable[str] | None:
        if slot.daily or not wanted(slot):
            return None
        if not slot.open:
            return ()
        picks = _Taste(walk, slot, rng).picks()
        if unlike and slot.id in DISTINCTIVE:
            taken = Counter(other.answer(slot.id) for other in unlike)
            return sorted(picks, key=taken.__getitem__)
        return picks

    walk = replay(catalog, build, rules, chooser=choose)
    # The weapon to master is asked before it is picked, so it waits for a second pass.
    for slot in walk.slots.values():
        if slot.topic == "weapons" and slot.open and wanted(slot):
            weapons = [item for item, _ in walk.items if item.kind == "weapon"]
            build.answers[slot.id] = [slug(weapons[-1].name) if weapons else "sword"]
    return walk


@lru_cache(maxsize=4)
def _lean(catalog: Catalog, type_: Entry | None, focus: Entry | None) -> Counter[str]:
    """How much the character will spend from each Pool."""
    lean: Counter[str] = Counter(dict.fromkeys(fx.STATS, 1))
    if isinstance(type_, Type):
        best = max(type_.pools.values())
        lean.update({stat: 3 for stat, points in type_.pools.items() if points == best})
    if isinstance(focus, Focus):
        for effect in focus.tier_effects[0] + focus.tier_effects[1]:
            id = effect.id if type(effect) is fx.Grant else ""
            if ability := catalog.get(Ability, id):
                lean.update(parse_cost(ability.cost).pools)
    return lean


class _Taste:
    """Ranks one slot's options at random, weighted toward what suits the character so far."""

    def __init__(self, walk: Walk, slot: Slot, rng: Random) -> None:
        self.walk, self.slot, self.rng = walk, slot, rng
        self.type, self.focus = walk.chosen_entry("type"), walk.chosen_entry("focus")
        self.lean = _lean(walk.catalog, self.type, self.focus)
        first = next(slot.on_offer(), None) if slot.topic == "item" else None
        self.best_price = getattr(first and first.entry, "price", None)
        self.practice = {
            word for f, _ in walk.facts if type(f) is fx.Practice for word in f.practice
        }

    def picks(self) -> Iterator[str]:
        slot, values = self.slot, list(self.slot.values())
        if not values or slot.topic == "weapons":
            return
        weights = [self._weight(value) for value in values]
        if slot.form == "points" or slot.topic == "power-shift":
            yield from self.rng.choices(values, weights, k=slot.count * 8)
        # Weighted sampling without replacement (Efraimidis and Spirakis).
        keys = [self.rng.expovariate(weight) for weight in weights]
        ranked = [value for _, value in sorted(zip(keys, values, strict=True))]
        for value in ranked:
            option = slot.option(value)
            if option and not option.warning and self._goes_with_the_rest(option):
                yield value
        yield from ranked * slot.count

    def _goes_with_the_rest(self, option: Option) -> bool:
        """Asked as the slot fills, so that its earlier picks count too."""
        if not isinstance(option.entry, Equipment):
            return True
        keys = (item.entry.partition(":") for item, _ in self.walk.items)
        held = [self.walk.catalog.find(kind, id) for kind, _, id in keys]
        held += [chosen.entry for chosen in self.slot.chosen]
        return kit.goes_with(option.entry, [e for e in held if isinstance(e, Equipment)])

    def _weight(self, value: str) -> float:
        topic, catalog = self.slot.topic, self.walk.catalog
        if value in fx.STATS:
            return self.lean[value] ** (2 if topic == "edge" else 1)
        if topic == "step":
            return HARDLY_EVER if value == "other" else 1
        if topic == "skill":
            return self.lean[catalog.skills.get(value, "intellect")]
        if topic == "attack":
            return self._attack_class(value)
        kind = "equipment" if topic in ("item", "weapon", "armor", "shield") else topic
        entry = catalog.find(kind, value)
        if isinstance(entry, Ability):
            return self._ability(entry)
        if isinstance(entry, Equipment):
            # The core pack holds torches and flashlights both; a genre says which belong.
            genres = self.walk.packs - {CORE}
            belongs = not genres or entry.offered_by(genres)
            return self._equipment(entry) * (1 if belongs else HARDLY_EVER)
        if isinstance(entry, Mutation):
            return entry.chance
        if isinstance(entry, Cypher):
            return RARELY if "power boost" in entry.groups else 1
        return self._suits(entry) if entry else 1

    def _suits(self, entry: Entry) -> float:
        other = self.type or self.walk.catalog.get(Focus, self.walk.build.answer("focus"))
        ours = {style for e in (other, self.focus) for style in getattr(e, "styles", ())}
        return OFTEN if ours.intersection(getattr(entry, "styles", ())) else 1

    def _attack_class(self, selector: str) -> float:
        words = set(selector.split())
        held = (item for item, _ in self.walk.items if item.kind == "weapon")
        return NEARLY_ALWAYS if any(words <= {item.weight, *item.tags} for item in held) else 1

    def _ability(self, ability: Ability) -> float:
        pools = parse_cost(ability.cost).pools
        weight = max((self.lean[pool] for pool in pools), default=3) / 3
        option = self.slot.option(ability.id) if self.slot.count > 1 else None
        if option and option.tier:
            weight *= option.tier**2
        strikes = any(type(effect) is fx.Strike for effect in ability.effects)
        if strikes and "medium" not in self.practice:
            weight *= OFTEN * OFTEN
        return weight

    def _equipment(self, entry: Equipment) -> float:
        if any(item.entry == entry.key for item, _ in self.walk.items):
            return HARDLY_EVER
        armed = [item for item, _ in self.walk.items if item.kind == "weapon"]
        if entry.category == "weapon":
            if entry.weight not in self.practice or "explosive" in entry.tags:
                return HARDLY_EVER
            if self.slot.topic == "item" and armed:
                return RARELY
            return 1 if entry.weight == "light" and "medium" in self.practice else OFTEN
        if entry.category == "armor" and self.slot.topic == "armor":
            plain = entry.armor is None and entry.speed_cost is None
            return (
                {"light": OFTEN, "medium": 1}.get(entry.weight or "", RARELY) if plain else RARELY
            )
        if self.slot.topic != "item":
            return 1
        if not kit.need(entry):
            return HARDLY_EVER * (1 if entry.category == "gear" else RARELY)
        # What uses the whole allowance comes first, and the slot lists that first.
        return NEARLY_ALWAYS if entry.price == self.best_price else OFTEN / 2

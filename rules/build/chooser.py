"""Random picks that a player might have made."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from random import Random

from rules.build import arms, kit
from rules.build.record import Build
from rules.build.replay import replay
from rules.build.slots import Option, Slot
from rules.build.walk import Walk
from rules.content import effects as fx
from rules.content.catalog import Catalog
from rules.content.cost import parse_cost
from rules.content.entries import Ability, Arc, Cypher, Entry, Equipment, Focus, Mutation, Type
from rules.house_rules import CORE, HouseRules
from rules.words import slug

DISTINCTIVE = ("name", "descriptor", "type", "focus")
# Weights, beside an ordinary option's 1.
HARDLY_EVER, RARELY, OFTEN, NEARLY_ALWAYS = 0.0002, 0.02, 4.0, 200.0
AT_HOME_WITH_WONDERS = frozenset(("magic", "mind", "tech"))  # styles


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
    for ability in _given_by(catalog, focus, 2):
        lean.update(parse_cost(ability.cost).pools)
    return lean


@lru_cache(maxsize=4)
def _given_by(catalog: Catalog, focus: Entry | None, tier: int) -> list[Ability]:
    """The abilities that a focus is sure to give by that tier."""
    tiers = focus.tier_effects[:tier] if isinstance(focus, Focus) else ()
    ids = (effect.id for effects in tiers for effect in effects if type(effect) is fx.Grant)
    return [ability for id in ids if (ability := catalog.get(Ability, id))]


class _Taste:
    """Ranks one slot's options at random, weighted toward what suits the character so far."""

    def __init__(self, walk: Walk, slot: Slot, rng: Random) -> None:
        self.walk, self.slot, self.rng = walk, slot, rng
        self.type, self.focus = walk.chosen_entry("type"), walk.chosen_entry("focus")
        self.lean = _lean(walk.catalog, self.type, self.focus)
        self.genres = walk.packs - {CORE}
        self.values = list(slot.values())

    @cached_property
    def best_price(self) -> fx.Price | None:
        first = self.walk.catalog.get(Equipment, self.values[0])
        return first.price if first else None

    @cached_property
    def styles(self) -> set[str]:
        focus = self.focus or self.walk.catalog.get(Focus, self.walk.build.answer("focus"))
        return {style for entry in (self.type, focus) for style in getattr(entry, "styles", ())}

    @cached_property
    def coming(self) -> list[Ability]:
        """Gear is asked for ahead of abilities, so this looks ahead to those that are settled."""
        catalog, build = self.walk.catalog, self.walk.build
        picks = (ids for slot, ids in build.answers.items() if slot.endswith(".type-abilities"))
        picked = (catalog.get(Ability, id) for ids in picks for id in ids)
        return [*_given_by(catalog, self.focus, build.tier), *filter(None, picked)]

    @cached_property
    def practice(self) -> arms.Selectors:
        coming = (effect for ability in self.coming for effect in ability.effects)
        return arms.practice_from((*(effect for effect, _ in self.walk.facts), *coming))

    @cached_property
    def owned(self) -> set[str]:
        return {item.entry for item, _ in self.walk.items}

    @cached_property
    def weapons(self) -> list[arms.Tags]:
        """Those held before this slot was asked."""
        return [arms.tags_of(item) for item, _ in self.walk.items if item.kind == "weapon"]

    @cached_property
    def attacks(self) -> list[arms.Tags]:
        strikes = (effect for effect, _ in self.walk.facts if type(effect) is fx.Strike)
        at_range = any(strike.range != "immediate" for strike in strikes)
        return [*self.weapons, frozenset(["ranged"])] if at_range else self.weapons

    def picks(self) -> Iterator[str]:
        slot, values = self.slot, self.values
        if not values or slot.topic == "weapons":
            return
        weights = self._weights()
        if slot.form == "points" or slot.topic == "power-shift":
            yield from self.rng.choices(values, weights, k=slot.count * 8)
        # Weighted sampling without replacement (Efraimidis and Spirakis).
        keys = [self.rng.expovariate(weight) for weight in weights]
        ranked = [value for _, value in sorted(zip(keys, values, strict=True))]
        if slot.topic in ("weapon", "item"):
            yield from self._weapons_called_for(ranked)
        for value in ranked:
            option = slot.option(value)
            if option and not option.warning and self._goes_with_the_rest(option):
                yield value
        yield from ranked * slot.count

    def _weapons_called_for(self, ranked: list[str]) -> Iterator[str]:
        """One for each ability that would otherwise have nothing to work with."""
        catalog = self.walk.catalog
        for wanted in filter(None, (arms.called_for(catalog, a) for a in self.coming)):
            held = [*self.attacks, *(self._as_weapon(o.value) for o in self.slot.chosen)]
            if any(arms.matches(tags, wanted) for tags in held):
                continue
            fitting = [
                option
                for value in ranked
                if arms.matches(tags := self._as_weapon(value), wanted)
                and self._handles(tags)
                and (option := self.slot.option(value))
            ]
            if fitting:
                yield next(filter(self._goes_with_the_rest, fitting), fitting[0]).value

    def _as_weapon(self, value: str) -> arms.Tags:
        entry = self.walk.catalog.get(Equipment, value)
        return arms.tags_of(entry) if entry and entry.category == "weapon" else frozenset()

    def _handles(self, weapon: arms.Tags) -> bool:
        return arms.matches(weapon, self.practice) and "explosive" not in weapon

    def _goes_with_the_rest(self, option: Option) -> bool:
        """Asked as the slot fills, so that its earlier picks count too."""
        if not isinstance(option.entry, Equipment):
            return True
        keys = (item.entry.partition(":") for item, _ in self.walk.items)
        held = [self.walk.catalog.find(kind, id) for kind, _, id in keys]
        held += [chosen.entry for chosen in self.slot.chosen]
        return kit.goes_with(option.entry, [e for e in held if isinstance(e, Equipment)])

    def _weights(self) -> list[float]:
        topic, catalog, values = self.slot.topic, self.walk.catalog, self.values
        if all(value in fx.STATS for value in values):
            return [self.lean[value] ** (2 if topic == "edge" else 1) for value in values]
        if topic == "step":
            return [HARDLY_EVER if value == "other" else 1 for value in values]
        if topic == "skill":
            return [self.lean[catalog.skills.get(value, "intellect")] for value in values]
        if topic == "attack":
            return [self._attack_class(value) for value in values]
        kind = (
            "equipment" if topic in ("item", "weapon", "armor", "shield") else topic or self.slot.id
        )
        entries = (catalog.find(kind, value) for value in values)
        return [self._weight(entry) if entry else 1 for entry in entries]

    def _weight(self, entry: Entry) -> float:
        if type(entry) is Equipment:
            # The core pack holds torches and flashlights both; a genre says which belong.
            belongs = not self.genres or entry.offered_by(self.genres)
            return self._equipment(entry) * (1 if belongs else HARDLY_EVER)
        if type(entry) is Arc:
            return HARDLY_EVER if entry.deliberate else 1
        if type(entry) is Mutation:
            return entry.chance
        if type(entry) is Cypher:
            return self._cypher(entry)
        return self._ability(entry) if isinstance(entry, Ability) else self._suits(entry)

    def _cypher(self, cypher: Cypher) -> float:
        # The core pack's fantastic cyphers are of every genre at once.
        wonder = cypher.pack == CORE and "fantastic" in cypher.groups
        out_of_place = wonder and self.styles.isdisjoint(AT_HOME_WITH_WONDERS)
        return RARELY if out_of_place or "power boost" in cypher.groups else 1

    def _suits(self, entry: Entry) -> float:
        return OFTEN if self.styles.intersection(getattr(entry, "styles", ())) else 1

    def _attack_class(self, selector: str) -> float:
        return NEARLY_ALWAYS if any(arms.matches(tags, (selector,)) for tags in self.weapons) else 1

    def _ability(self, ability: Ability) -> float:
        wanted = arms.called_for(self.walk.catalog, ability)
        if wanted and not any(arms.matches(tags, wanted) for tags in self.attacks):
            return HARDLY_EVER
        pools = parse_cost(ability.cost).pools
        weight = max((self.lean[pool] for pool in pools), default=3) / 3
        if self.slot.tier_of and self.slot.count > 1:
            weight *= self.slot.tier_of(ability.id) ** 2
        strikes = fx.Strike in map(type, ability.effects)
        if strikes and "medium" not in self.practice:
            weight *= OFTEN * OFTEN
        return weight

    def _equipment(self, entry: Equipment) -> float:
        if entry.key in self.owned:
            return HARDLY_EVER
        if entry.category == "weapon":
            if not self._handles(arms.tags_of(entry)):
                return HARDLY_EVER
            if self.slot.topic == "item" and self.weapons:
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

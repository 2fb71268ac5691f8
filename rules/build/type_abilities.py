"""Picks from the type's list, with flavors, trades and swaps."""

from __future__ import annotations

from functools import lru_cache

from msgspec.structs import replace

from rules.build import grants
from rules.build.facts import Origin
from rules.build.slots import Option, Slot, menu
from rules.build.walk import Walk
from rules.content import effects as fx
from rules.content.entries import Ability, Descriptor, Entry, Flavor, Focus, Type
from rules.words import plural


class TypeList:
    def __init__(self, walk: Walk, type_: Type, flavor: Flavor | None, others: list[Entry]):
        self.walk, self.type = walk, type_
        self.traded: set[str] = set()
        # Ability id → the tier from which it is on offer, and who offers it if not the type.
        self.listed = _own_list(type_).copy()
        for pack in (walk.catalog.packs.get(id) for id in walk.rules.packs):
            for tier, ids in enumerate(pack.shared if pack else (), 1):
                self._offer(ids, tier, None)
        for entry in others:
            for effect in entry.effects:
                if type(effect) is fx.Offer:
                    self._offer(effect.offer, effect.tier, entry)
        for tier, ids in enumerate(flavor.tiers if flavor else (), 1):
            self._offer(ids, tier, flavor)
        self.promised = _promised(others, walk.build.tier)

    def _offer(self, ids: tuple[str, ...], tier: int, by: Entry | None) -> None:
        for id in ids:
            if id not in self.listed or tier < self.listed[id][0]:
                self.listed[id] = (tier, by)

    def pick(self, id: str, count: int, highest: int, origin: Origin, label: str = "") -> None:
        walk, past, traded = self.walk, self.walk.past(), set(self.traded)
        bought = ".steps/" in id
        offers = {
            id: (effect.tier, gained.gain.entry)
            for effect, gained in past.facts
            if type(effect) is fx.Offer and gained.gain
            for id in effect.offer
        }
        listed = {**offers, **self.listed} if offers else self.listed

        def on_offer(id: str) -> bool:
            tier, by = listed.get(id, (highest + 1, None))
            # A species' abilities come with a new tier, or for XP at any tier.
            return tier <= highest or (bought and isinstance(by, Descriptor) and tier == 2)

        def values() -> list[str]:
            return sorted(filter(on_offer, listed), key=lambda id: (-listed[id][0], id))

        def option(value: str) -> Option | None:
            ability = walk.catalog.get(Ability, value)
            if ability is None or not on_offer(value):
                return None
            found = grants.gain_option(walk, past, ability, origin)
            found.tier, by = listed[value]
            found.origin = by.name if by else ""
            found.source = f"{by.name} flavor" if isinstance(by, Flavor) else ""
            if value in self.promised and not (ability.repeat or ability.stacks):
                found.blocked = f"{self.promised[value]} gives you this"
            elif value in traded:
                found.blocked = "Traded away for a flavor ability"
            elif not walk.allows(ability) and value not in walk.build.answers.get(id, ()):
                found.blocked = "Not allowed in this party"
            return found

        noun = plural(count, f"{self.type.name} ability", f"{self.type.name} abilities")
        slot = Slot(id, label or f"Choose {noun}", origin.step, values, option, count=count)
        slot.form, slot.topic, slot.tier_of = "cards", "ability", lambda id: listed[id][0]
        for picked, here in grants.gain_chosen(walk, slot, origin):
            is_flavor = isinstance(listed[picked.value][1], Flavor)
            if is_flavor and not walk.rules.merge_flavors and "~" not in here.path[-2:]:
                self._trade(picked, here)

    def _trade(self, picked: Option, origin: Origin) -> None:
        """A flavor ability takes the place of one of the type's, for good (ruling 11)."""
        past = self.walk.past()
        ids = self.type.tiers[picked.tier - 1].abilities
        spare = (
            Option(ability.id, ability.name)
            for id in ids
            if id not in self.traded and not past.has(id)
            if (ability := self.walk.catalog.get(Ability, id))
        )
        label = f"{self.type.name} ability to trade away for {picked.name}"
        slot = menu(f"{origin.path}/trade", label, origin.step, spare)
        slot.hint, slot.source, slot.topic = "You can never pick it later.", picked.name, "loss"
        self.traded.update(option.value for option in self.walk.ask(slot, origin))

    def swap(self, origin: Origin) -> None:
        """On reaching a tier, one earlier pick may give way to another (ruling 13)."""
        earlier = (
            gain
            for gain in self.walk.gains
            if gain.via == "type"
            and gain.tier < origin.tier
            and self.listed.get(gain.entry.id, (origin.tier,))[0] < origin.tier
        )
        label = "Swap out a lower-tier ability"
        if lost := grants.give_up(self.walk, f"{origin.path}.swap-out", label, origin, earlier):
            label = f"In place of {lost.entry.name}"
            self.pick(f"{origin.path}.swap-in", 1, origin.tier - 1, origin, label)

    def preselect(self, tier: int, origin: Origin) -> int:
        """Grants what the GM chose in advance, and returns how many picks that took."""
        ids = [id for id in self.walk.rules.preselected if self.listed.get(id) == (tier, None)]
        if not ids:
            return 0
        picked = self.walk.build.answers.get(f"{origin.path}.type-abilities", ())
        # A character who arrives with every pick made keeps them all.
        room = self.type.tiers[tier - 1].picks - len(picked)
        ids = [id for id in ids if id not in picked and id not in self.promised][: max(room, 0)]
        # Under the same path as a pick, so that its own choices survive if it becomes one.
        here = replace(origin, path=f"{origin.path}.type-abilities")
        self.walk.apply([fx.Grant(grant="ability", id=id) for id in ids], here)
        return len(ids)


@lru_cache(maxsize=32)
def _own_list(type_: Type) -> dict[str, tuple[int, Entry | None]]:
    downward = reversed(list(enumerate(type_.tiers, 1)))
    return {id: (tier, None) for tier, listed in downward for id in listed.abilities}


def _promised(entries: list[Entry], tier: int) -> dict[str, str]:
    """Abilities that the descriptor and focus give anyway, so a pick would be wasted."""
    return {
        effect.id: entry.name
        for entry in entries
        for effects in (
            entry.effects,
            *(entry.tier_effects[:tier] if isinstance(entry, Focus) else ()),
        )
        for effect in effects
        if type(effect) is fx.Grant and effect.id
    }

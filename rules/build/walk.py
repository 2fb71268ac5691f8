"""The running state of one replay of a Build."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from copy import copy
from operator import attrgetter

from msgspec.structs import replace

from rules.build.facts import Fact, Gain, Origin, Past
from rules.build.record import MOST_ANSWERS, Answers, Build
from rules.build.slots import Option, Slot, waiver
from rules.content.catalog import Catalog
from rules.content.effects import Effect
from rules.content.entries import Entry
from rules.house_rules import HouseRules
from rules.play.state import Item
from rules.words import capital, slug

# Values to try, in order; or None to leave the slot as it is.
Chooser = Callable[["Walk", Slot], Iterable[str] | None]
# Totals copied from paper do not tell these choices, so they are still offered.
NOT_IN_TOTALS = ("attack", "weapons", "companions")
IN_ORDER = attrgetter("tier", "value")
Applier = Callable[["Walk", Iterable[Effect], Origin], None]


class Walk:
    def __init__(
        self,
        catalog: Catalog,
        build: Build,
        rules: HouseRules,
        applier: Applier,
        daily: Answers,
        chooser: Chooser | None,
    ) -> None:
        self.catalog, self.build, self.rules, self.daily = catalog, build, rules, daily
        self.packs = rules.active_packs
        self._applier, self._chooser = applier, chooser
        self.slots: dict[str, Slot] = {}
        self._chosen: dict[str, list[Option]] = {}  # outlives `slots`, which a sheet takes over
        self.facts: list[Fact] = []
        self.gains: list[Gain] = []
        self.items: list[tuple[Item, Origin]] = []
        self._asked: dict[str, int] = {}
        self.notices: list[str] = []
        self.applied = 0

    def apply(self, effects: Iterable[Effect], origin: Origin) -> None:
        self._applier(self, effects, origin)

    def past(self) -> Past:
        return Past(self.facts[:], self.gains[:])

    def answered(self, slot: str) -> bool:
        return bool(self.build.answers.get(slot))

    def slot_id(self, origin: Origin, *words: str) -> str:
        """For a pick that has no name of its own: named by what it asks, not by where it stands,
        so that stored answers survive when an entry gains another effect."""
        id = f"{origin.path}/{slug(' '.join(words))}"
        nth = self._asked[id] = self._asked.get(id, 0) + 1
        return id if nth == 1 else f"{id}-{nth}"

    def chosen_entry(self, slot: str) -> Entry | None:
        chosen = self._chosen.get(slot)
        return chosen[0].entry if chosen else None

    def ask(self, slot: Slot, origin: Origin | None = None) -> list[Option]:
        """Records the slot and returns its legal answers, in an order that clicks cannot change."""
        answers = self.daily if slot.daily else self.build.answers
        if origin:
            slot.source = slot.source or origin.source
            unanswered = slot.id not in answers
            if slot.topic == "companions" and unanswered and len(offered := slot.options()) == 1:
                return offered  # there is nothing to ask
            if origin.copied and not slot.daily and unanswered:
                if slot.topic not in NOT_IN_TOTALS:
                    return []
                slot.need = "optional"
        self.slots[slot.id], self._chosen[slot.id] = slot, slot.chosen
        slot.count = min(slot.count, MOST_ANSWERS)
        stored = answers.get(slot.id, ())
        for value in sorted(set(stored)) if len(stored) > 1 else stored:
            self._weigh(slot, value, stored.count(value))
        if self._chooser and (slot.left or slot.rejected):
            self._fill(slot, self._chooser, answers)
        if not slot.typed and slot.open and not any(map(slot.takes, slot.on_offer())):
            slot.count = len(slot.chosen)  # nothing legal is left, so nothing more is owed
        slot.chosen.sort(key=IN_ORDER)
        for option in slot.chosen:
            if option.warning:
                self.notices.append(f"{option.name}: {option.warning}")
        return slot.chosen

    def _weigh(self, slot: Slot, value: str, times: int) -> None:
        option = slot.option(value)
        if option is None:
            name = capital(value.replace("-", " "))
            slot.rejected += [Option(value, name, blocked="No longer on offer", most=0)] * times
        elif option.blocked and waiver(slot.id, value) not in self.build.allowed:
            slot.rejected += [option] * times
        else:
            taken = max(0, min(times, slot.left, option.most))
            slot.chosen += [option] * taken
            if times > taken:
                slot.rejected += [replace(option, blocked="One too many", most=0)] * (times - taken)

    def _fill(self, slot: Slot, chooser: Chooser, answers: Answers) -> None:
        picks = chooser(self, slot)
        if picks is None:
            return
        for value in picks if slot.open else ():
            option = slot.option(value)
            if option and slot.takes(option):
                slot.chosen.append(option)
                if not slot.left:
                    break
        slot.rejected.clear()
        answers.pop(slot.id, None)
        if slot.chosen:
            answers[slot.id] = sorted(option.value for option in slot.chosen)

    def forget(self, path: str) -> None:
        """Drops everything that came from one gain, as when it is swapped away."""
        self.forget_effects(path)
        self.items = [(item, origin) for item, origin in self.items if not origin.inside(path)]
        self.gains = [g for g in self.gains if not (g.path + "/").startswith(path + "/")]

    def forget_effects(self, path: str) -> None:
        self.facts = [(effect, origin) for effect, origin in self.facts if not origin.inside(path)]

    def entry_option(self, entry: Entry) -> Option:
        warning = "" if self.allows(entry) else "not allowed in this party"
        return Option(entry.id, entry.name, entry, cost=entry.priced, warning=warning)

    def allows(self, entry: Entry) -> bool:
        return not self.rules.banned or entry.key not in self.rules.banned


class Replayed:
    """A finished walk, which never changes again. Each sheet goes on from a copy of it."""

    def __init__(self, walk: Walk) -> None:
        # Slots refer back to the walk. As a cycle, old ones would pile up and stall a worker.
        self._walk, self._slots, walk.slots = walk, walk.slots, {}

    def resume(self) -> Walk:
        walk = copy(self._walk)
        for name in ("facts", "gains", "items", "notices", "_chosen", "_asked"):
            setattr(walk, name, getattr(walk, name).copy())
        walk.slots = self._slots.copy()
        return walk

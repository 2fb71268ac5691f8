"""All loaded content, indexed."""

from collections import ChainMap, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property, lru_cache
from typing import TypeVar, cast

from rules.content.effects import Grant, Offer, StatName, nested
from rules.content.entries import Ability, Entry, Flavor, Focus, Pack, Role, Table, Type
from rules.house_rules import CORE
from rules.words import slug

E = TypeVar("E", bound=Entry)


class Catalog:
    def __init__(self, packs: Iterable[Pack], entries: Iterable[Entry], fingerprint: str = ""):
        self.fingerprint = fingerprint
        self.built_in: Catalog = self
        self.packs = {p.id: p for p in sorted(packs, key=lambda p: (p.id != CORE, p.name))}
        self._own: dict[str, dict[str, Entry]] = defaultdict(dict)
        for entry in sorted(entries, key=lambda e: (e.name.lower(), e.pack != CORE, e.id)):
            self._own[entry.kind][entry.id] = entry
        self._offered = lru_cache(maxsize=256)(self._in_packs)
        self._named = cache(self._by_name)

    @cached_property
    def kinds(self) -> dict[str, dict[str, Entry]]:
        return self._own

    def own_entries(self) -> Iterator[Entry]:
        """Those that this catalog adds to any that it is laid over."""
        return (entry for entries in self._own.values() for entry in entries.values())

    def __iter__(self) -> Iterator[Entry]:
        return (entry for entries in self.kinds.values() for entry in entries.values())

    def find(self, kind: str, id: str) -> Entry | None:
        return self._own[kind].get(id) if kind in self._own else None

    def get(self, model: type[E], id: str) -> E | None:
        return self.find(model.kind, id)  # type: ignore[return-value]

    def all(self, model: type[E]) -> list[E]:
        return cast("list[E]", list(self.kinds.get(model.kind, {}).values()))

    def offered(self, model: type[E], packs: frozenset[str]) -> tuple[E, ...]:
        return cast("tuple[E, ...]", self._offered(model.kind, packs))

    def _in_packs(self, kind: str, packs: frozenset[str]) -> tuple[Entry, ...]:
        return tuple(e for e in self.kinds.get(kind, {}).values() if e.offered_by(packs))

    def named(self, model: type[E], name: str) -> E | None:
        """By name or id, in any letter case. The core pack wins a tie."""
        wanted = slug(name)
        return self.get(model, wanted) or cast("E | None", self._named(model.kind).get(wanted))

    def _by_name(self, kind: str) -> dict[str, Entry]:
        return {slug(entry.name): entry for entry in reversed(self._own.get(kind, {}).values())}

    @cached_property
    def skills(self) -> dict[str, StatName]:
        """The suggested skills, each with the stat that it is usually rolled with."""
        pairs = (
            (skill, stat)
            for pack in self.packs.values()
            for stat, skills in pack.skills.items()
            for skill in skills
        )
        return dict(sorted(pairs))

    @cached_property
    def task_stats(self) -> dict[str, StatName]:
        """The usual stat of every task that the packs name."""
        by_stat = (pair for pack in self.packs.values() for pair in pack.tasks.items())
        return {task: stat for stat, tasks in by_stat for task in tasks} | self.skills

    @cached_property
    def granters(self) -> Mapping[str, list[tuple[Entry, int]]]:
        """For an entry's key, the entries that lead to it and at which tier (0 for none)."""
        return self._own_granters()

    def _own_granters(self) -> dict[str, list[tuple[Entry, int]]]:
        found: dict[str, list[tuple[Entry, int]]] = defaultdict(list)
        for entry in self.own_entries():
            for key, tier in dict(reversed(list(references(entry)))).items():
                found[key].append((entry, tier))
        return dict(found)

    @cached_property
    def categories(self) -> list[str]:
        return sorted({name for ability in self.all(Ability) for name in ability.categories})

    @cached_property
    def genres(self) -> dict[str, Pack]:
        return {id: pack for id, pack in self.packs.items() if pack.genre}

    def currency(self, packs: Iterable[str]) -> str:
        return next(self.packs[id].currency for id in (*packs, CORE) if id in self.genres)


class Overlay(Catalog):
    """Homebrew over another catalog, whose indexes it asks and never builds again."""

    def __init__(self, base: Catalog, packs: Iterable[Pack], entries: Iterable[Entry]):
        super().__init__(packs, entries, base.fingerprint)
        self.base, self.built_in = base, base.built_in
        self.packs = base.packs | self.packs

    @cached_property
    def kinds(self) -> dict[str, dict[str, Entry]]:
        # Homebrew comes first in every list: it was turned on in order to be used.
        below = self.base.kinds
        merged = {kind: own | below.get(kind, {}) | own for kind, own in self._own.items()}
        return defaultdict(dict, {**below, **merged})

    def find(self, kind: str, id: str) -> Entry | None:
        return super().find(kind, id) or self.base.find(kind, id)

    def _in_packs(self, kind: str, packs: frozenset[str]) -> tuple[Entry, ...]:
        if kind in self._own:
            return super()._in_packs(kind, packs)
        return self.base._offered(kind, packs.intersection(self.base.packs))

    def named(self, model: type[E], name: str) -> E | None:
        """A built-in entry wins a tie, so homebrew cannot change what built-in gear means."""
        below = self.base.named(model, name)
        return self.get(model, below.id) if below else super().named(model, name)

    @cached_property
    def granters(self) -> Mapping[str, list[tuple[Entry, int]]]:
        below = self.base.granters
        own = self._own_granters()
        merged = {key: [*found, *below.get(key, ())] for key, found in own.items()}
        return ChainMap(merged, cast(dict[str, list[tuple[Entry, int]]], below))

    @cached_property
    def categories(self) -> list[str]:
        return self.base.categories


def references(entry: Entry) -> Iterator[tuple[str, int]]:
    """The key of each entry that this one gives or offers, and the tier."""
    if isinstance(entry, Type):
        for tier, listed in enumerate(entry.tiers, 1):
            yield from ((f"ability:{id}", tier) for id in listed.abilities)
    elif isinstance(entry, Flavor):
        for tier, ids in enumerate(entry.tiers, 1):
            yield from ((f"ability:{id}", tier) for id in ids)
    elif isinstance(entry, Table) and entry.gives in ("cypher", "artifact", "equipment"):
        yield from ((f"{entry.gives}:{id}", 0) for _, id in entry.rows)
    elif isinstance(entry, Role):
        named = {"type": [entry.type], "flavor": [entry.flavor], "focus": entry.foci}
        for kind, members in {**named, "ability": entry.abilities}.items():
            yield from ((f"{kind}:{id}", 0) for id in members if id)
    tiers = entry.tier_effects if isinstance(entry, Focus) else ()
    for tier, effects in enumerate((entry.effects, *tiers)):
        for effect in nested(effects):
            if isinstance(effect, Grant):
                given = (id for id in (effect.id, *effect.among) if id and "$" not in id)
                yield from ((f"{effect.grant}:{id}", tier) for id in given)
            elif isinstance(effect, Offer):
                yield from ((f"ability:{id}", effect.tier) for id in effect.offer)

"""Sorts facts into those that hold now and those that depend on the situation."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple, TypeVar, cast

from rules.build.facts import Fact, Origin
from rules.content import effects as fx
from rules.play.state import Item, PlayState
from rules.sheet.model import Track
from rules.words import slug

WORKED_OUT = ("armored", "unarmored", "impaired", "debilitated")
F = TypeVar("F", bound=fx.Data)


class Situation(NamedTuple):
    true: set[str]
    effort: dict[str, int]  # by state

    @classmethod
    def of(cls, play: PlayState, items: Iterable[Item] = ()) -> "Situation":
        effort = {f"state:{id}": levels for id, levels in play.states.items()}
        true = set(effort)
        for item in items:
            if item.in_use:
                true.add(f"wearing:{slug(item.name)}")
                if item.kind == "armor":
                    true |= {"armored", f"wearing:{item.weight}-armor"}
                elif item.kind == "shield":
                    true.add("wearing:shield")
        return cls(true if "armored" in true else true | {"unarmored"}, effort)

    def at(self, track: Track) -> "Situation":
        """Whoever is debilitated counts as impaired too."""
        return self._replace(true=self.true | {*("impaired", "debilitated")[:track]})

    def left_open(self, origin: Origin) -> str | None:
        """None if a known condition fails; otherwise what only the player can judge."""
        open_ = []
        for when in origin.when:
            if when in WORKED_OUT or when.startswith(("state:", "wearing:")):
                if when not in self.true:
                    return None
            else:
                open_.append(when)
        return ", ".join(open_)

    def with_effort(self, stat: fx.Stat, origin: Origin) -> fx.Stat:
        """Raised by the Effort that went into the innermost state around it."""
        levels = next((self.effort[w] for w in reversed(origin.when) if w in self.effort), 0)
        return stat.model_copy(update={"add": stat.add + levels * stat.per_effort})


class Facts:
    """Facts by kind, each with what it still depends on."""

    def __init__(self, facts: Iterable[Fact], situation: Situation) -> None:
        self._by_kind: dict[type, list[tuple[fx.Data, Origin, str]]] = defaultdict(list)
        for effect, origin in facts:
            when = situation.left_open(origin) if origin.when else ""
            if when is None:
                continue
            if origin.when and type(effect) is fx.Stat and effect.per_effort:
                effect = situation.with_effort(effect, origin)
            self._by_kind[type(effect)].append((effect, origin, when))

    def possible(self, kind: type[F]) -> list[tuple[F, Origin, str]]:
        return cast("list[tuple[F, Origin, str]]", self._by_kind[kind])

    def certain(self, kind: type[F]) -> list[tuple[F, Origin]]:
        found = self.possible(kind)
        return [(effect, origin) for effect, origin, when in found if not when] if found else []

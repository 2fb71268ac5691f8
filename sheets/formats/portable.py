"""A character on its way into or out of a file."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from msgspec import structs

from rules.build.record import Build
from rules.content.catalog import Catalog
from rules.homebrew.copies import with_copies
from rules.house_rules import HouseRules
from rules.play.state import PlayState
from rules.sheet.derive import derive
from rules.sheet.model import Sheet


@dataclass
class Portable:
    """A character apart from any site: what every format is written from and read into."""

    build: Build
    play: PlayState
    rules: HouseRules
    catalog: Catalog
    portrait: bytes | None = None
    report: list[str] = field(default_factory=list)  # what an importer wants the user to know
    wording: Mapping[str, str] = field(default_factory=dict)  # to print, and never to save

    def __post_init__(self) -> None:
        self.catalog = with_copies(self.catalog, self.build.homebrew)

    @cached_property
    def sheet(self) -> Sheet:
        return derive(self.catalog, self.build, self.play, self.rules)

    @cached_property
    def standing(self) -> Sheet:
        """For ink and other tools, which would keep a form, boost or wound in the totals for good.

        What is marked in pencil, such as the points left in each Pool, is as it is now.
        """
        now, play = self.sheet, self.play
        if not (play.states or play.conditions or now.track):
            return now
        rested = replace(self, play=play.rested()).sheet
        left = {id: pool.current for id, pool in now.pools.items()}
        pools = {
            id: structs.replace(p, current=left.get(id, p.current))
            for id, p in rested.pools.items()
        }
        kept = ("play", "track", "toggles", "recoveries", "companions", "items")
        return replace(rested, pools=pools, **{name: getattr(now, name) for name in kept})

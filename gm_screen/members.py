"""A party's characters, each with its sheet and the few figures that its card shows."""

from functools import lru_cache
from hashlib import sha256
from weakref import ref

from django.utils.functional import cached_property
from msgspec import Struct

from parties.models import Party
from rules.content.catalog import Catalog
from rules.house_rules import HouseRules
from rules.sheet.model import Sheet, Track
from sheets import access
from sheets.loading import catalog_for, sheet_of
from sheets.models import Character


class Bar(Struct, frozen=True):
    id: str
    name: str
    current: int
    maximum: int
    defense: int  # steps eased


class Card(Struct, frozen=True):
    name: str
    sentence: str
    tier: int
    typed: bool  # a draft has no Pools until it has a type
    focus: str  # its id
    track: Track
    retired: bool
    day: int
    bars: tuple[Bar, ...]
    states: tuple[str, ...]
    armor: int
    rests: int
    cyphers: int
    cypher_limit: int
    xp: int


@lru_cache(maxsize=512)
def _place_for(stored: bytes, rules: HouseRules, catalog: ref[Catalog]) -> list[Card]:
    """Every action redraws its table's cards, and far more of them can be kept than of sheets."""
    return []


class Member:
    def __init__(self, character: Character) -> None:
        self.character, self.id = character, character.id
        rules = character.house_rules
        stored = sha256(f"{character.build}{character.play}".encode()).digest()
        kept = _place_for(stored, rules, ref(catalog_for(rules, character)))
        if not kept:
            kept.append(_card(self.sheet))
        self.card, self.name = kept[0], kept[0].name

    @cached_property
    def sheet(self) -> Sheet:
        return sheet_of(self.character)

    @property
    def counted(self) -> bool:
        """Whether “everyone” includes them."""
        character, card = self.character, self.card
        here = character.finished and not (character.away or character.claimable)
        return here and card.track < Track.DEAD and not card.retired


def members_of(party: Party) -> list[Member]:
    return list(map(Member, access.member_list(party)))


def _card(sheet: Sheet) -> Card:
    play = sheet.play
    return Card(
        name=sheet.name,
        sentence=sheet.sentence,
        tier=sheet.tier,
        typed=bool(sheet.type),
        focus=sheet.focus.id if sheet.focus else "",
        track=sheet.track,
        retired=play.retired,
        day=play.day,
        bars=tuple(
            Bar(pool.id, pool.name, pool.current, pool.maximum.value, defense.steps.value)
            for pool, defense in zip(sheet.stats, sheet.defenses, strict=False)
        ),
        states=(
            *(condition.label for condition in play.conditions.values()),
            *(toggle.name for toggle in sheet.toggles if toggle.on),
            *(wound.label for wound in play.wounds.values()),
        ),
        armor=sheet.armor.value,
        rests=sum(not roll.used for roll in sheet.recoveries),
        cyphers=sheet.cyphers_carried,
        cypher_limit=sheet.cypher_limit.value,
        xp=play.xp,
    )

"""Pools, Edge, Effort, Armor and recovery."""

from collections import defaultdict
from functools import lru_cache

from rules.build.advancement import MOST_EFFORT
from rules.build.facts import add_up
from rules.content import effects as fx
from rules.content.summary import RESTS, number_name, pool_name
from rules.durations import minutes
from rules.house_rules import HouseRules
from rules.numbers import NOTHING, Part, Total
from rules.play.state import Item, PlayState
from rules.sheet.model import Pool, RecoveryRoll, SpecialArmor, Track
from rules.sheet.situation import Facts
from rules.words import signed


class Numbers:
    def __init__(self, facts: Facts, tier: int) -> None:
        self.tier = tier
        self.stats: dict[str, list[tuple[fx.Stat, str]]] = defaultdict(list)
        self.special_armor: list[SpecialArmor] = []
        self.situational: list[str] = []
        for stat, origin, when in facts.possible(fx.Stat):
            amount = add_up([(stat, "")], tier).value if when or stat.only else 0
            if stat.stat == "armor" and (when or stat.only):
                against = " ".join(filter(None, (stat.only and f"against {stat.only}", when)))
                self.special_armor.append(SpecialArmor(origin.source, against, amount))
            elif when:
                change = f"{signed(amount)} {number_name(stat.stat)}"
                self.situational.append(f"{change} {when} ({origin.source})")
            else:
                source = f"{origin.source} ({stat.only} only)" if stat.only else origin.source
                self.stats[stat.stat].append((stat, source))

    def total(self, stat: str) -> Total:
        if stat not in self.stats:
            return NOTHING
        total = add_up(self.stats[stat], self.tier)
        merged: dict[str, int] = {}
        for source, amount in total.parts:
            merged[source] = merged.get(source, 0) + amount
        return total if len(merged) == len(total.parts) else Total(map(Part._make, merged.items()))

    def at_least_zero(self, stat: str) -> Total:
        return self.total(stat).within("Cannot go below 0", low=0)

    def track(self, play: PlayState) -> Track:
        spent = ((stat, play.spent[stat]) for stat in fx.STATS if stat in play.spent)
        empty = sum(0 < self.total(f"pool.{stat}").value <= points for stat, points in spent)
        return Track(min(Track.DEAD, empty + play.special_damage))

    def effort(self) -> Total:
        return self.total("effort").within("Effort limit", 0, MOST_EFFORT)

    def recovery_bonus(self) -> Total:
        return Total((Part("Tier", self.tier), *self.total("recovery").parts))

    def armor(self, worn: list[Item]) -> Total:
        """Of two suits only the better counts; abilities add to it (ruling 5)."""
        self.special_armor += [
            SpecialArmor(suit.name, f"against {suit.only}", suit.armor_rating)
            for suit in worn
            if suit.only
        ]
        suits = [Part(suit.name, suit.armor_rating) for suit in worn if not suit.only]
        best = [max(suits, key=lambda part: part.amount)] if suits else []
        return Total((*best, *self.total("armor").parts)).within("Cannot go below 0", low=0)

    def armor_cost(self, worn: list[Item], rules: HouseRules) -> Total:
        """What armor adds to each level of Speed Effort (rulings 1 and 3)."""
        worst = max(worn, key=lambda suit: suit.armor_cost, default=None)
        if worst is None or not worst.armor_cost:
            return NOTHING
        parts = [Part(worst.name, worst.armor_cost)]
        practice = self.total("armor_practice")
        if practice.parts:
            parts.append(Part(practice.parts[-1].source, -min(practice.value, worst.armor_cost)))
        elif rules.armor_surcharge:
            parts.append(Part("Unpracticed", 1))
        return Total((*parts, *self.total("armor_cost").parts)).within("Cannot go below 0", low=0)

    def pools(self, play: PlayState, armor_cost: Total) -> dict[str, Pool]:
        extra = (stat[5:] for stat in self.stats if stat.startswith("pool."))
        pools = {}
        for id in dict.fromkeys((*fx.STATS, *extra)):
            maximum, per_level = self.at_least_zero(f"pool.{id}"), self.total(f"effort_cost.{id}")
            pools[id] = Pool(
                id=id,
                name=pool_name(id),
                maximum=maximum,
                current=max(0, maximum.value - play.spent.get(id, 0)),
                edge=self.at_least_zero(f"edge.{id}"),
                lasting=sum(wound.points for wound in play.wounds.values() if wound.pool == id),
                per_level=Total(armor_cost.parts + per_level.parts) if id == "speed" else per_level,
                per_roll=self.total(f"effort_fee.{id}"),
                weakness=self.total(f"weakness.{id}"),
            )
        return pools


def recoveries(facts: Facts, used: int) -> list[RecoveryRoll]:
    """The day's rolls in order. Removal beats a faster roll, and speed-ups do not stack."""
    changes = tuple([effect for effect, _ in facts.certain(fx.Recovery)])
    return [RecoveryRoll(rest, time, n < used) for n, (rest, time) in enumerate(_rests(changes))]


@lru_cache(maxsize=64)
def _rests(changes: tuple[fx.Recovery, ...]) -> list[tuple[fx.Rest, str]]:
    rests = []
    for rest, time in RESTS.items():
        here = [change for change in changes if change.slot == rest]
        kinds = [change.recovery for change in here]
        times = [change.to for change in here if change.recovery == "retime"]
        count = ("remove" not in kinds) + kinds.count("extra")
        rests += [(rest, min([time, *times], key=minutes))] * count
    return rests


def restored_pools(facts: Facts) -> tuple[str, ...]:
    limits = [e.pools for e, _ in facts.certain(fx.Recovery) if e.recovery == "restrict"]
    return tuple(stat for stat in fx.STATS if all(stat in pools for pools in limits))

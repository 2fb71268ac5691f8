"""Pools, Edge, Effort, Armor and recovery, and then the state of play."""

from collections.abc import Iterator

from rules.content import effects as fx
from rules.content.summary import RESTS, number_name
from rules.numbers import Total
from rules.paper.model import Copy
from rules.play.state import Condition
from rules.sheet.model import Sheet
from rules.words import capital, plural, slug

# The parts by which a sheet holds a total within its range.
LIMITS = ("Cannot go below 0", "At least 0", "Effort limit")


def gap_to(wanted: int, total: Total, added: int = 0) -> int:
    """What must be added to reach the number, counting what a limit has been hiding."""
    if wanted == total.value and not added:
        return 0
    return wanted - added - sum(part.amount for part in total.parts if part.source not in LIMITS)


def adjust_totals(copy: Copy) -> None:
    counted = {slug(part.source) for part in copy.sheet().armor.parts}
    for source, amount in copy.paper.armor_sources.items():
        if amount and slug(source) not in counted:
            copy.add("adjustment", fx.Stat(stat="armor", add=amount), label=source)
    sheet, changes = copy.sheet(), []
    for stat, wanted, total in _totals(copy, sheet):
        if gap := gap_to(wanted, total):
            copy.add("adjustment", fx.Stat(stat=stat, add=gap))
            changes.append(f"{capital(number_name(stat))} {total.value} → {wanted}")
    short_by = sum((dict.fromkeys(RESTS, 1) | copy.paper.recoveries).values())
    short_by -= len(sheet.recoveries)
    for rest, wanted in copy.paper.recoveries.items():
        extra = min(short_by, wanted - sum(roll.time == RESTS[rest] for roll in sheet.recoveries))
        if wanted > 1 and extra > 0:
            copy.add("adjustment", *[fx.Recovery(recovery="extra", slot=rest)] * extra)
            changes.append(f"{plural(extra, 'more recovery roll')} of {RESTS[rest]}")
            short_by -= extra
    copy.tell("Totals adjusted (by the rules alone → as written)", changes)
    missed = [
        f"{capital(number_name(stat))} is {total.value}, not {wanted}"
        for stat, wanted, total in _totals(copy, copy.sheet())
        if total.value != wanted
    ]
    copy.tell("Could not be kept", missed)


def _totals(copy: Copy, sheet: Sheet) -> Iterator[tuple[str, int, Total]]:
    paper, pools = copy.paper, sheet.pools
    for id, points in paper.pools.items():
        yield f"pool.{id}", points, pools[id].maximum if id in pools else Total()
    for id, edge in paper.edge.items():
        yield f"edge.{id}", edge, pools[id].edge if id in pools else Total()
    others = {
        "effort": (paper.effort, sheet.effort),
        "armor": (paper.armor, sheet.armor),
        "armor_cost": (paper.armor_cost, sheet.armor_cost),
        "cyphers": (paper.cypher_limit, sheet.cypher_limit),
        "recovery": (paper.recovery_bonus, sheet.recovery_bonus),
    }
    yield from ((stat, n, total) for stat, (n, total) in others.items() if n is not None)


def copy_state(copy: Copy) -> None:
    paper, play, sheet = copy.paper, copy.play, copy.sheet()
    for pool in sheet.pools.values():
        points, most = paper.current.get(pool.id, pool.current), pool.maximum.value
        if points < most:
            play.spent[pool.id] = most - points
        elif points > most:
            copy.report.append(f"{pool.name} was {points} of {most}; it cannot pass its maximum.")
    missing = dict(play.spent)
    for index, wound in enumerate(paper.wounds):
        if 0 < wound.points <= missing.get(wound.pool, 0):
            missing[wound.pool] -= wound.points
            play.wounds[f"wound-{index}"] = wound
        else:
            # The maximum may have been lowered by hand, and the loss must not count twice.
            label = f"{wound.label[:70]} ({wound.points} {capital(wound.pool)} damage)"
            play.conditions[f"wound-{index}"] = Condition(label=label)
            copy.report.append(f"{label} is a reminder only, as the Pool does not show the loss.")
    play.recoveries_used = min(paper.recoveries_used, len(sheet.recoveries))
    play.special_damage = max(0, paper.track - copy.sheet().track)
    if paper.money is not None:
        play.money = paper.money - sheet.money

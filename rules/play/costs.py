"""The price of an action. Every button that spends points comes through `price`."""

from collections.abc import Iterable

from rules.errors import Refusal
from rules.numbers import Part, Total
from rules.sheet.model import Sheet, Track
from rules.words import listing


def price(sheet: Sheet, stat: str, effort: int = 0, costs: Iterable[Part] = ()) -> Total:
    """Points from one Pool. Edge counts once, and never gives points back."""
    pool, parts = sheet.pools[stat], list(costs)
    if effort:
        parts.append(Part("Effort", 2 * effort + 1))
        parts += [Part(source, amount * effort) for source, amount in pool.per_level.parts]
        parts += pool.per_roll.parts
        if sheet.acts_as >= Track.IMPAIRED:
            parts.append(Part("Impaired", effort))
    owed = sum(part.amount for part in parts)
    if owed > 0 and pool.weakness.value:
        parts.append(Part("Weakness", pool.weakness.value))
        owed += pool.weakness.value
    return Total((*parts, Part("Edge", -min(pool.edge.value, owed))))


def effort_costs(sheet: Sheet, stat: str) -> list[int]:
    """What 1, 2, … levels of Effort cost as things stand."""
    return [price(sheet, stat, level).value for level in range(1, sheet.effort.value + 1)]


def spare_pool(sheet: Sheet) -> str:
    """The Pool, such as Luck, that may pay in place of any other."""
    return next((s.pool for s in sheet.switch("spare-pool") if s.pool in sheet.pools), "")


def draw(sheet: Sheet, prices: dict[str, Total], from_spare: int = 0) -> dict[str, int]:
    """How many points leave each Pool."""
    points = {stat: total.value for stat, total in prices.items()}
    if spare := spare_pool(sheet):
        available = min(from_spare, sheet.pools[spare].current)
        for stat in prices:
            moved = min(available, points[stat])
            points[stat] -= moved
            points[spare] = points.get(spare, 0) + moved
            available -= moved
    return {pool: amount for pool, amount in points.items() if amount}


def why_unpayable(sheet: Sheet, points: dict[str, int]) -> str:
    for id, amount in points.items():
        pool = sheet.pools[id]
        if amount > pool.current:
            return f"That costs {amount} {pool.name}, and you have {pool.current}."
    return ""


def emptied(sheet: Sheet, points: dict[str, int]) -> list[str]:
    """The stats that paying would take to 0."""
    return [pool.name for pool in sheet.stats if points.get(pool.id, -1) == pool.current]


def pay(sheet: Sheet, points: dict[str, int]) -> None:
    if reason := why_unpayable(sheet, points):
        raise Refusal(reason)
    for id, amount in points.items():
        shift(sheet, id, -amount)


def shift(sheet: Sheet, id: str, amount: int) -> int:
    """Moves a Pool within its range, and returns how far it really moved."""
    pool = sheet.pools[id]
    moved = max(-pool.current, min(amount, pool.room))
    pool.current += moved
    sheet.play.spent[id] = pool.maximum.value - pool.current
    if not sheet.play.spent[id]:
        del sheet.play.spent[id]
    return moved


def said(sheet: Sheet, points: dict[str, int]) -> str:
    return listing(f"{amount} {sheet.pools[id].name}" for id, amount in points.items())

"""Taking damage, and the damage track."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, get_args

from rules.content import effects as fx
from rules.errors import Refusal
from rules.play import costs, using
from rules.play.state import Wound
from rules.sheet.model import Sheet, SpecialArmor, Track
from rules.words import listing

Kind = Literal["might", "speed", "intellect", "ambient"]


def automatic(armor: SpecialArmor, kind: Kind) -> bool:
    """Whether this kind of damage alone is enough to make a special Armor count."""
    return armor.against.lower() == f"against {kind} damage"


def optional_armor(sheet: Sheet) -> list[SpecialArmor]:
    """The special Armor of which only the player can say whether it counts."""
    kinds = get_args(Kind)
    return [a for a in sheet.special_armor if not any(automatic(a, kind) for kind in kinds)]


def armor_against(sheet: Sheet, kind: Kind, switched: Iterable[str] = ()) -> int:
    special = (a for a in sheet.special_armor if automatic(a, kind) or a.key in switched)
    return max(0, (sheet.armor.value if kind == "might" else 0) + sum(a.amount for a in special))


def drain(sheet: Sheet, first: str, points: int) -> dict[str, int]:
    """Takes points from one Pool, then from the others in order. Returns what each lost."""
    lost = {}
    for stat in dict.fromkeys((first, *fx.STATS)):
        if taken := -costs.shift(sheet, stat, -points):
            lost[stat] = taken
            points -= taken
    return lost


def take(
    sheet: Sheet, amount: int, kind: Kind, switched: Iterable[str] = ()
) -> tuple[str, dict[str, int]]:
    stopped = min(amount, armor_against(sheet, kind, list(switched)))
    lost = drain(sheet, "might" if kind == "ambient" else kind, amount - stopped)
    name = {"might": "", "ambient": "ambient "}.get(kind, f"{kind.title()} ")
    armor = f"Armor stopped {stopped}, " if stopped else ""
    return f"Took {amount} {name}damage: {armor}lost {costs.said(sheet, lost) or 'nothing'}", lost


def make_lasting(sheet: Sheet, id: str, label: str, lost: dict[str, int]) -> None:
    for pool, points in lost.items():
        sheet.play.wounds[f"{id}-{pool}"] = Wound(label=label, pool=pool, points=points)


def heal_wound(sheet: Sheet, id: str, points: int) -> str:
    wound = sheet.play.wounds.get(id)
    if wound is None:
        raise Refusal("That wound has already healed.")
    healed = min(points, wound.points)
    wound.points -= healed
    if wound.pool in sheet.pools:
        sheet.pools[wound.pool].lasting -= healed
        costs.shift(sheet, wound.pool, healed)
    if not wound.points:
        del sheet.play.wounds[id]
    return f"{wound.label} healed by {healed}"


def move_track(sheet: Sheet, steps: int) -> str:
    """Special damage: down the track for positive steps, back up for negative."""
    play = sheet.play
    if steps < 0 and not play.special_damage:
        reason = "Raise the empty Pool above 0 first." if sheet.track else "You are already hale."
        raise Refusal(reason)
    play.special_damage = max(0, play.special_damage + min(steps, Track.DEAD - sheet.track))
    return f"Moved {'down' if steps > 0 else 'up'} the damage track"


def death_warning(sheet: Sheet) -> str:
    hope = f", unless {listing(sheet.saviors, 'or')} saves them" if sheet.saviors else ""
    return f"This kills {sheet.name}{hope}."


def settle(before: Sheet, after: Sheet) -> str:
    """When a state or boost ends, so do the states inside it, and its Pool points go.

    They are the first to have been lost, unless the state must be repaid: then they are taken
    from what is left, spilling into the other Pools. Returns what that took, in words.
    """
    using.end_unheld(after)
    ended = [t for t in before.toggles if t.on and t.id not in after.play.states]
    followed = {toggle.follows for toggle in after.toggles} - {*after.play.ended}
    after.play.ended += [toggle.id for toggle in ended if toggle.id in followed]
    repaid = any(t.repay for t in ended) or len(before.switch("repay")) > len(after.switch("repay"))
    taken: Counter[str] = Counter()
    for id, pool in after.pools.items():
        old = before.pools.get(id)
        lost = old.maximum.value - pool.maximum.value if old else 0
        spent = after.play.spent.get(id, 0)
        if lost <= 0 or not spent:
            continue
        if repaid:
            after.play.spent[id] = min(spent, pool.maximum.value)
            taken[id] += old.current - pool.current if old else 0
            taken.update(drain(after, id, spent - after.play.spent[id]))
        else:
            pool.current = max(0, pool.maximum.value - max(0, spent - lost))
            costs.shift(after, id, 0)
    return f"That took back {costs.said(after, +taken)}" if +taken else ""

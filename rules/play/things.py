"""Cyphers, artifacts, equipment and money."""

from random import Random

from rules import dice
from rules.content.catalog import Catalog
from rules.content.entries import Artifact, Cypher, Device, Entry, Equipment, Table
from rules.errors import Refusal, with_id
from rules.play.state import MOST_ITEMS, Item
from rules.sheet.model import Companion, Sheet


def find(sheet: Sheet, id: str) -> Item:
    """The item, ready to be changed. A starting item joins the play state when first touched."""
    item = with_id(sheet.items, id, f"{sheet.name} no longer has that.")
    if id not in sheet.play.items:  # until now it was shared with other sheets
        sheet.play.items[id] = sheet.items[sheet.items.index(item)] = item.model_copy()
    return sheet.play.items[id]


def from_entry(entry: Entry, id: str, rng: Random, level: int | None = None) -> Item:
    if level is None and isinstance(entry, Device):
        level = dice.roll(entry.level, rng)
    return Item.of(entry, id, level)


def random_entry(catalog: Catalog, kind: str, packs: frozenset[str], rng: Random) -> Entry:
    """A cypher or artifact of these genres; any artifact, if they have none of their own."""
    model: type[Device] = Cypher if kind == "cypher" else Artifact
    return rng.choice(catalog.offered(model, packs) or catalog.all(model))


def from_table(catalog: Catalog, table: Table, rng: Random) -> Entry:
    entry = catalog.find(table.gives, dice.roll_on(table.rows, rng))
    if entry is None:
        raise Refusal(f"{table.name} does not give things to carry.")
    return entry


def add(sheet: Sheet, item: Item) -> str:
    if len(sheet.play.items) >= MOST_ITEMS:
        raise Refusal(f"A character carries at most {MOST_ITEMS} kinds of thing.")
    item.order = 1 + max((other.order for other in sheet.items), default=0)
    if item.kind == "armor" and any(i.kind == "armor" and i.in_use for i in sheet.items):
        item.in_use = False
    sheet.play.items[item.id] = item
    sheet.items.append(item)
    return f"Gained {title(item)}"


def title(item: Item) -> str:
    level = f" (level {item.level})" if item.level and item.kind in ("cypher", "artifact") else ""
    if level and item.name.endswith(")"):
        level = f", level {item.level}"
    return f"{item.name}{level}" + (f" ×{item.quantity}" if item.quantity > 1 else "")


def remove(sheet: Sheet, id: str, count: int | None = None) -> Item:
    """Takes some or all of an item away, and returns what was taken."""
    item = find(sheet, id)
    count = item.quantity if count is None else count
    if count > item.quantity:
        raise Refusal(f"{sheet.name} has only {item.quantity}.")
    taken = item.model_copy(update={"quantity": count})
    if count < item.quantity:
        item.quantity -= count
    elif "/" in id:  # a starting item, which the Build would bring back
        sheet.play.items[id] = Item(id=id, name=item.name, gone=True)
    else:
        del sheet.play.items[id]
    return taken


def count(sheet: Sheet, id: str, change: int) -> str:
    item = find(sheet, id)
    if item.quantity + change < 0:
        raise Refusal(f"No {item.name} is left.")
    item.quantity += change
    return (
        f"{item.name}: {item.quantity} left" if change < 0 else f"{item.name}: now {item.quantity}"
    )


def put_to_use(sheet: Sheet, id: str, on: bool) -> str:
    item = find(sheet, id)
    if on and item.kind == "armor":
        for other in sheet.items:
            if other.kind == "armor" and other.in_use:
                find(sheet, other.id).in_use = False
    item.in_use = on
    verbs = ("Took off", "Put on") if item.kind == "armor" else ("Put away", "Readied")
    return f"{verbs[on]} {item.name}"


def price_in(entry: Entry, currency: str) -> int | None:
    """Its listed price, if that is a whole sum in this currency."""
    listed = entry.cost.split(", ") if isinstance(entry, Equipment) else ()
    for price in listed:
        amount = price.removeprefix("$") if currency == "dollars" else price.removesuffix(currency)
        if amount != price and (digits := amount.replace(",", "").strip()).isdecimal():
            return int(digits)
    return None


def change_money(sheet: Sheet, change: int) -> str:
    if sheet.money + change < 0:
        raise Refusal(
            f"That is {-change:,}, and {sheet.name} has {sheet.money:,} {sheet.currency}."
        )
    sheet.play.money += change
    sheet.money += change
    return f"{'Gained' if change > 0 else 'Spent'} {abs(change):,} {sheet.currency}"


def find_companion(sheet: Sheet, id: str) -> Companion:
    return with_id(sheet.companions, id, "That companion is no longer on this sheet.")


def hurt_companion(sheet: Sheet, id: str, change: int) -> str:
    companion = find_companion(sheet, id)
    health = max(0, min(companion.health, companion.current + change))
    sheet.play.companion_damage[id] = companion.health - health
    return f"{companion.name}: health {health} of {companion.health}"

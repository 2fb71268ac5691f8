"""Handing out things, identified or not."""

from typing import Annotated, Literal

from pydantic import Field

from gm_screen.registry import Who, gm, seats
from rules import dice
from rules.content.entries import Table
from rules.errors import Refusal
from rules.play import things
from rules.play.state import Item
from sheets.operations.things import Figures, carried_entry, typed_item
from sheets.writes import Seat, Write, new_id


def _hand(seat: Seat, item: Item, unidentified: bool, form: str = "") -> None:
    item.text = "\n".join(filter(None, (form, item.text)))
    if unidentified:
        # The truth stays with the party, so no sheet, history or export can give it away.
        seat.write.table.unidentified[item.id] = item
        seat.write.say(f"{seat.sheet.name} has {things.title(item)}, unidentified", secret=True)
        kind = item.kind if item.kind in ("cypher", "artifact") else "item"
        name = f"Unidentified {kind}"
        item = Item(
            id=item.id, name=name, kind=kind, text=form, quantity=item.quantity, unidentified=True
        )
    seat.say(things.add(seat.sheet, item))


def _detail(seat: Seat, gives: Literal["form", "quirk"]) -> str:
    """A roll on one of the genre's tables of forms or quirks, if it has any."""
    packs, rng = frozenset(seat.rules.packs), seat.write.rng
    tables = [table for table in seat.catalog.offered(Table, packs) if table.gives == gives]
    return f"{gives.title()}: {dice.roll_on(rng.choice(tables).rows, rng)}" if tables else ""


def _hand_entry(seat: Seat, key: str, unidentified: bool) -> None:
    entry = carried_entry(seat.catalog, key)
    item = things.from_entry(entry, new_id(), seat.write.rng)
    own_form = getattr(entry, "form", "")
    form = f"Form: {own_form}" if own_form else ""
    if item.kind == "cypher" and "subtle" not in item.tags:
        form = form or _detail(seat, "form")
    elif item.kind == "artifact":
        item.text = "\n".join(filter(None, (item.text, _detail(seat, "quirk"))))
    _hand(seat, item, unidentified, form)


@gm
def give_entry(write: Write, who: Who, entry: str, unidentified: bool = False) -> None:
    for seat in seats(write, who):
        _hand_entry(seat, entry, unidentified)


@gm
def give_random(write: Write, who: Who, table: str, unidentified: bool = False) -> None:
    """`table` is a table's id, or `cypher` or `artifact` for any of the party's genres."""
    for seat in seats(write, who):
        if found := seat.catalog.get(Table, table):
            entry = things.from_table(seat.catalog, found, write.rng)
        elif table in ("cypher", "artifact"):
            entry = things.random_entry(seat.catalog, table, seat.rules.active_packs, write.rng)
        else:
            raise Refusal("There is no such table.")
        _hand_entry(seat, entry.key, unidentified)


@gm
def give_typed(
    write: Write, who: Who, figures: Figures, kind: str = "item", unidentified: bool = False
) -> None:
    for seat in seats(write, who):
        _hand(seat, typed_item(kind, figures), unidentified)


@gm
def give_money(write: Write, who: Who, amount: Annotated[int, Field(ge=1, le=10**9)]) -> None:
    for seat in seats(write, who):
        seat.say(things.change_money(seat.sheet, amount))


@gm
def reveal(write: Write, id: str, item: str) -> None:
    seat = write.member(id)
    placeholder, truth = things.find(seat.sheet, item), write.table.unidentified.get(item)
    if truth is None or not placeholder.unidentified:
        raise Refusal("That is already identified.")
    kept = {"id": item, "order": placeholder.order, "quantity": placeholder.quantity}
    seat.play.items[item] = truth.model_copy(update=kept)
    seat.say(f"Identified {things.title(truth)}")

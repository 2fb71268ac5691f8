"""Cyphers, artifacts, equipment, money and companions."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from rules.build.choices import ATTACK_CLASSES
from rules.build.record import Label
from rules.content import effects as fx
from rules.content.catalog import Catalog
from rules.content.entries import Entry
from rules.errors import Refusal
from rules.play import devices, things
from rules.play.state import Count, Item, Prose, Small
from sheets.operations.registry import Change, Short, play
from sheets.writes import Seat, new_id

CARRIED = ("equipment", "cypher", "artifact")
TYPED_KINDS = (
    *("item", "ammunition", "cypher", "artifact", "shield"),
    *ATTACK_CLASSES,
    *(f"{weight} armor" for weight in fx.WEIGHTS),
)


class Figures(BaseModel):
    name: Label
    text: Prose = ""
    quantity: Count = 1
    level: Small | None = None
    range: fx.Range | None = None
    damage: Small | None = None
    armor: Small | None = None
    speed_cost: Small | None = None
    depletion: Short = ""


def carried_entry(catalog: Catalog, key: str) -> Entry:
    kind, _, id = key.partition(":")
    entry = catalog.find(kind, id) if kind in CARRIED else None
    if entry is None:
        raise Refusal("That is not in the catalog.")
    return entry


def typed_item(kind: str, figures: Figures) -> Item:
    if kind not in TYPED_KINDS:
        raise Refusal("That is not a kind of thing that a character carries.")
    item = Item.typed(new_id(), figures.name, kind)
    return item.model_copy(update=figures.model_dump(exclude_none=True))


@play
def add_item(seat: Seat, entry: str, price: Annotated[int, Field(ge=0, le=10**9)] = 0) -> str:
    found = carried_entry(seat.catalog, entry)
    if price:
        seat.say(things.change_money(seat.sheet, -price))
    return things.add(seat.sheet, things.from_entry(found, new_id(), seat.write.rng))


@play
def add_random(seat: Seat, kind: Literal["cypher", "artifact"]) -> str:
    entry = things.random_entry(seat.catalog, kind, seat.rules.active_packs, seat.write.rng)
    return add_item(seat, entry.key)


@play
def add_typed(seat: Seat, figures: Figures, kind: str = "item") -> str:
    return things.add(seat.sheet, typed_item(kind, figures))


@play
def edit_item(seat: Seat, id: str, figures: Figures) -> str:
    item = things.find(seat.sheet, id)
    seat.play.items[id] = item = item.model_copy(update=figures.model_dump())
    return f"Changed {things.title(item)}"


@play
def drop_item(seat: Seat, id: str) -> str:
    return f"Parted with {things.title(things.remove(seat.sheet, id))}"


@play
def count_item(seat: Seat, id: str, change: Change) -> str:
    return things.count(seat.sheet, id, change)


@play
def put_to_use(seat: Seat, id: str, on: bool = False) -> str:
    return things.put_to_use(seat.sheet, id, on)


@play
def use_cypher(seat: Seat, id: str) -> str:
    return devices.use_cypher(seat.sheet, id, new_id(), seat.write.rng)


@play
def use_artifact(seat: Seat, id: str, die: int | None = None) -> str:
    return devices.use_artifact(seat.sheet, id, seat.write.rng, die)


@play
def recharge(seat: Seat, id: str) -> str:
    item = things.find(seat.sheet, id)
    item.depleted = False
    return f"{item.name} works again"


@play
def change_money(
    seat: Seat, amount: Annotated[int, Field(ge=1, le=10**9)], spend: bool = False
) -> str:
    return things.change_money(seat.sheet, -amount if spend else amount)


@play
def hurt_companion(seat: Seat, id: str, change: Change) -> str:
    return things.hurt_companion(seat.sheet, id, change)


@play
def name_companion(seat: Seat, id: str, name: Label) -> str:
    companion = things.find_companion(seat.sheet, id)
    seat.play.companion_names[id] = name
    return f"{companion.name} is now called {name}"

"""The panels that open over the sheet. Each has an address, so Back and reload keep it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, NamedTuple

from django.http import HttpRequest
from pydantic import BaseModel, Field

from parties.models import Party
from rules.content.catalog import Catalog
from rules.content.entries import KINDS, Arc, Cantrip
from rules.content.search import search
from rules.errors import with_id
from rules.play import costs, damage, experience, lookup, recovery, tasks, things, using
from rules.sheet.model import Sheet
from sheets import access, aids, history
from sheets.access import Role
from sheets.formats.exports import FORMATS
from sheets.forms import parse, validated
from sheets.loading import sheet_of
from sheets.models import Character
from sheets.operations.additions import GRANTABLE
from sheets.operations.things import CARRIED, TYPED_KINDS
from sheets.table_talk import Prompts
from srd_data.official import store

FOUND, LINES = 20, 40
Context = dict[str, Any]


@dataclass
class View:
    request: HttpRequest
    character: Character
    sheet: Sheet
    catalog: Catalog
    role: Role
    party: Party | None
    prompts: Prompts | None = None

    @cached_property
    def allies(self) -> list[Character]:
        if self.party is None:
            return []
        others = access.members(self.party).filter(finished=True, claimable=False)
        return list(others.exclude(id=self.character.id).only("name", "owner", "away", "party"))


class Panel(NamedTuple):
    name: str
    context: Context


class Query(BaseModel):
    id: str = ""
    kind: str = ""
    call: str = ""
    q: str = ""
    before: Annotated[int, Field(ge=0, le=2**62)] | None = None


def build(view: View) -> Panel | None:
    name = view.request.GET.get("panel", "")
    if name not in PANELS:
        return None
    return Panel(name, PANELS[name](view, parse(Query, view.request.GET)))


def _roll(view: View, query: Query) -> Context:
    sheet, attempt = view.sheet, parse(tasks.Attempt, view.request.GET)
    calls = view.prompts.calls if view.prompts else []
    # A roll that the GM is waiting for answers the call, whichever way it was opened.
    asked = (c for c in calls if (c.id == query.call if query.call else c.task == attempt.task))
    call = next(asked, None)
    if call and call.stat and not attempt.stat:
        attempt = validated(tasks.Attempt, dict(attempt) | {"stat": call.stat})
    if call and call.difficulty is not None:
        attempt.difficulty = call.difficulty
    plan = tasks.plan(sheet, attempt)
    roller = lookup.roller(sheet, plan.task)
    levels = range(roller.effort.value + 1)
    return {
        "plan": plan,
        "roller": roller,
        "by_effort": [tasks.plan(sheet, attempt.model_copy(update={"effort": n})) for n in levels],
        "switches": lookup.modifiers_for(sheet, plan.task, plan.stat)[1],
        "call": call,
        "last_time": None if call else tasks.as_last_time(sheet, attempt),
        "spare": sheet.pools.get(costs.spare_pool(roller)),
        "casting_time": using.casting_time,
    }


def _rest(view: View, query: Query) -> Context:
    return {
        "share": recovery.suggested_share(view.sheet),
        "can_climb": recovery.can_climb(view.sheet),
    }


def _damage(view: View, query: Query) -> Context:
    return {"special_armor": damage.optional_armor(view.sheet)}


def _find(view: View, query: Query) -> Context:
    kind = query.kind if query.kind in (*CARRIED, *GRANTABLE) else "equipment"
    model = KINDS[kind]
    offered = view.catalog.offered(model, view.sheet.rules.active_packs)
    found = search(view.catalog, query.q, offered) or search(
        view.catalog, query.q, view.catalog.all(model)
    )
    return {
        "kind": kind,
        "q": query.q,
        "found": found[:FOUND],
        "more": len(found) - FOUND,
        "typed_kinds": TYPED_KINDS,
        "price_in": things.price_in,
    }


def _item(view: View, query: Query) -> Context:
    # As stored, since this form saves the text that it shows: never the official wording.
    return {"item": with_id(sheet_of(view.character).items, query.id, "You no longer have that.")}


def _arc(view: View, query: Query) -> Context:
    arc = view.sheet.arcs.get(query.id)
    return {
        "id": query.id,
        "arc": arc,
        "entry": arc and view.catalog.get(Arc, arc.entry),
        "left": arc and experience.arc_parts_left(arc),
        "parts": experience.ARC_PARTS,
        "offered": view.catalog.offered(Arc, view.sheet.rules.active_packs),
    }


def _xp(view: View, query: Query) -> Context:
    ledger = history.of_character(view.character.id, LINES, query.before, xp_only=True)
    cantrips = view.catalog.all(Cantrip) if view.sheet.rules.cantrips else []
    return {"ledger": ledger, "full": len(ledger) == LINES, "cantrips": cantrips}


def _history(view: View, query: Query) -> Context:
    lines = history.of_character(view.character.id, LINES, query.before)
    return {"lines": lines, "full": len(lines) == LINES}


def _plain(view: View, query: Query) -> Context:
    return {"id": query.id, "kind": query.kind}


PANELS: dict[str, Callable[[View, Query], Context]] = {
    "roll": _roll,
    "rest": _rest,
    "damage": _damage,
    "find": _find,
    "item": _item,
    "arc": _arc,
    "xp": _xp,
    "history": _history,
    "aid": lambda view, query: {"opened": aids.OpenAid.of(view.catalog, view.request.GET)},
    "aids": lambda view, query: aids.picker(
        view.catalog, view.sheet.rules.active_packs, view.request.GET
    ),
    "more": lambda view, query: {"formats": FORMATS, "has_official": store.is_imported()},
    **dict.fromkeys(
        ("result", "used", "pool", "condition", "own", "allies", "money", "companion"), _plain
    ),
}

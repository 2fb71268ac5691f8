"""The party's live page: the GM's table, or what players may see of it."""

from itertools import groupby
from typing import Annotated, Any

from django.http import Http404, HttpRequest, HttpResponse
from pydantic import BaseModel, Field

from accounts.devices import visitor
from accounts.models import Person
from gm_screen import aids
from gm_screen.encounters import order
from gm_screen.log import read_log
from gm_screen.members import Member, members_of
from gm_screen.notes import notes_of
from gm_screen.pages import take_form
from parties.access import is_gm, party_by_id
from parties.models import Party
from parties.table import Table
from rules.aids import shelf
from rules.content import entries
from rules.content.catalog import Catalog
from rules.content.search import search
from sheets.forms import parse
from sheets.loading import party_catalog
from sheets.operations.things import CARRIED, TYPED_KINDS
from sheets.pages import Done, form_page, page

FOUND = 12
PANELS = (
    *("xp", "damage", "day", "adjust", "intrusion", "call", "loot", "member"),
    *("foes", "foe", "attack", "aid", "aids"),
)


class Query(BaseModel):
    panel: str = ""
    id: str = ""
    who: list[str] = []
    q: str = ""
    kind: str = "cypher"
    genre: str = ""
    level: int | None = None
    before: Annotated[int, Field(ge=0, le=2**62)] | None = None


@form_page
def table(request: HttpRequest, id: str) -> HttpResponse:
    done = take_form(request, id)
    person, party = visitor(request), party_by_id(id)
    if person is None:
        raise Http404
    if request.method == "POST" and (redirect := done.redirect(request)):
        return redirect
    members, query = members_of(party), parse(Query, request.GET)
    if is_gm(person, id):
        return _for_gm(request, party, members, query, done)
    if party.binned or all(member.character.owner_id != person.pk for member in members):
        raise Http404
    return _for_player(request, party, members, query, person)


def _for_player(
    request: HttpRequest, party: Party, members: list[Member], query: Query, person: Person
) -> HttpResponse:
    """The table itself stays out of this page's reach, since it holds the GM's secrets."""
    state, open_ = party.read_table(), party.players_see != Party.Sight.NAMES
    turns = order(state, {member.id: member.name for member in members})
    context = {
        "party": party,
        "person": person,
        "members": [member for member in members if not member.character.claimable],
        "log": read_log(party, members, query.before) if open_ else None,
        "round": state.round,
        "order": [name for name, _ in groupby(t.name if t.is_player else "foes" for t in turns)],
    }
    return page(request, "gm_screen/players.html", context)


def _for_gm(
    request: HttpRequest, party: Party, members: list[Member], query: Query, done: Done
) -> HttpResponse:
    state, catalog = party.read_table(), party_catalog(party)
    names = {member.id: member.name for member in members}
    context = {
        "party": party,
        "members": members,
        "names": names,
        "person": visitor(request),
        "table": state,
        "order": order(state, names),
        "log": read_log(party, members, query.before, secrets=True),
        "catalog": catalog,
        "asked": query,
        "panel": query.panel if query.panel in PANELS else None,
        "done": done,
        "pinned": shelf.pinned(catalog, state.pins),
        **_for_panel(party, state, catalog, query),
        **aids.for_panel(request, party, catalog),
    }
    return page(request, "gm_screen/table.html", context)


def _for_panel(party: Party, state: Table, catalog: Catalog, query: Query) -> dict[str, Any]:
    packs = party.house_rules.active_packs
    if query.panel == "loot":
        model = entries.KINDS[query.kind if query.kind in CARRIED else "cypher"]
        found = search(catalog, query.q, catalog.all(model)) if query.q else []
        tables = [t for t in catalog.offered(entries.Table, packs) if t.gives in CARRIED]
        return {"found": found[:FOUND], "tables": tables, "typed_kinds": TYPED_KINDS}
    if query.panel == "foes":
        genre = frozenset([query.genre]) if query.genre else packs
        creatures = catalog.offered(entries.Creature, genre)
        if query.q and not query.genre:
            creatures = tuple(catalog.all(entries.Creature))
        found = search(catalog, query.q, (c for c in creatures if query.level in (None, c.level)))
        return {"found": found[:FOUND], "more": len(found) - FOUND}
    if query.panel in ("foe", "attack") and query.id in state.foes:
        return {"creature": catalog.get(entries.Creature, state.foes[query.id].entry)}
    return {"notes": notes_of(party)} if query.panel == "member" else {}

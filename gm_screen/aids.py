"""Table aids on the GM's page."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from accounts.devices import visitor
from gm_screen.registry import gm, party_of, permit
from parties.access import party_to_run
from parties.models import Party
from rules.aids import shelf
from rules.content.catalog import Catalog
from rules.errors import Refusal
from sheets.aids import OpenAid, picker
from sheets.forms import submitted
from sheets.loading import party_catalog
from sheets.operations.registry import Short
from sheets.pages import submit, touch_key
from sheets.writes import Write


@gm
def pin_aid(write: Write, aid: Short, on: bool = False) -> None:
    shelf.pin(party_catalog(party_of(write)), write.table.pins, aid, on)


def for_panel(request: HttpRequest, party: Party, catalog: Catalog) -> dict[str, Any]:
    name = request.GET.get("panel")
    if name == "aids":
        return {"it": picker(catalog, party.house_rules.active_packs, request.GET)}
    try:
        return {"opened": OpenAid.of(catalog, request.GET)} if name == "aid" else {}
    except Refusal as refusal:
        return {"opened": None, "message": str(refusal)}


@require_POST
def use_aid(request: HttpRequest, id: str) -> HttpResponse:
    person = visitor(request)
    party = party_to_run(person, id)
    assert person is not None
    opened = OpenAid.of(party_catalog(party), submitted(request))
    opened.roll(touch_key(request, person))

    def log(write: Write) -> None:
        permit(write)
        write.say(opened.account(), secret=opened.asked.secret)

    if opened.for_the_log:
        submit(request, person, log, party.id)
    return opened.back_to_panel(party.get_absolute_url())

"""How the party's pages take a GM's form."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse

from accounts.devices import visitor
from gm_screen import (
    actions,
    calls,
    encounters,
    foes,
    house_rules,
    intrusions,
    loot,
    notes,
    running,
)
from gm_screen.registry import gm, permit
from parties.access import party_to_run
from parties.models import Party
from sheets.forms import submitted
from sheets.pages import Done, form_page, page, submit
from sheets.writes import Write

# Importing them registers them.
OPERATIONS = (actions, calls, encounters, foes, house_rules, intrusions, loot, notes, running)
Context = Callable[[HttpRequest, Party], dict[str, Any]]


def take_form(request: HttpRequest, id: str) -> Done:
    person = visitor(request)
    if request.method != "POST" or person is None:
        return Done()
    party, data = party_to_run(person, id), submitted(request)

    def operate(write: Write) -> object:
        permit(write, even_binned=data.get("op") == "restore")
        return gm.run(write, data)

    return submit(request, person, operate, party.id)


def gm_page(template: str) -> Callable[[Context], Callable[..., HttpResponse]]:
    """Makes a view for GMs alone from a function that gives the template's context."""

    def as_view(context: Context) -> Callable[..., HttpResponse]:
        @form_page
        def view(request: HttpRequest, id: str) -> HttpResponse:
            done = take_form(request, id)
            party = party_to_run(visitor(request), id)
            if request.method == "POST" and (redirect := done.redirect(request)):
                return redirect
            return page(request, template, {"party": party, "done": done} | context(request, party))

        return view

    return as_view

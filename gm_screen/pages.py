"""What the party's pages share: taking a GM's form, and loading their notes."""

from django.http import HttpRequest

from accounts.devices import visitor
from gm_screen import actions, encounters, loot, setup
from gm_screen.registry import gm, permit
from parties.access import party_to_run
from parties.models import Party
from rules.play.state import Notes
from sheets.forms import submitted
from sheets.pages import Done, submit
from sheets.writes import Write

OPERATIONS = (actions, encounters, loot, setup)  # importing them registers them


def notes_of(party: Party) -> dict[str, Notes]:
    return {row.about: Notes.model_validate_json(row.notes) for row in party.notes.all()}


def take_form(request: HttpRequest, id: str) -> Done:
    person = visitor(request)
    if request.method != "POST" or person is None:
        return Done()
    party, data = party_to_run(person, id), submitted(request)

    def operate(write: Write) -> object:
        permit(write, even_binned=data.get("op") == "restore")
        return gm.run(write, data)

    return submit(request, person, operate, party.id)

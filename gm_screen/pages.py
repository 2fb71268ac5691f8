"""What the party's pages share: taking a GM's form, and loading the members."""

from typing import NamedTuple

from django.http import HttpRequest

from accounts.devices import visitor
from gm_screen import actions, encounters, loot, setup
from gm_screen.registry import gm, permit
from parties.access import party_to_run
from parties.models import Party
from rules.play.state import Notes
from rules.sheet.model import Sheet, Track
from sheets import access
from sheets.forms import submitted
from sheets.loading import sheet_of
from sheets.models import Character
from sheets.pages import Done, submit
from sheets.writes import Write

__all__ = [
    "Member",
    "actions",
    "encounters",
    "loot",
    "members_of",
    "notes_of",
    "setup",
    "take_form",
]


class Member(NamedTuple):
    character: Character
    sheet: Sheet

    @property
    def id(self) -> str:
        return self.character.id

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def counted(self) -> bool:
        """Whether “everyone” includes them."""
        character, sheet = self.character, self.sheet
        here = character.finished and not (character.away or character.claimable)
        return here and sheet.track < Track.DEAD and not sheet.play.retired


def members_of(party: Party) -> list[Member]:
    return [Member(character, sheet_of(character)) for character in access.members(party)]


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

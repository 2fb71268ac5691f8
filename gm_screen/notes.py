"""The GM's notes, on the party and on each character."""

from gm_screen.registry import gm, party_of
from parties.models import GmNote, Party
from rules.errors import Refusal
from rules.play.state import Notes
from sheets import access
from sheets.operations.story import NotesText
from sheets.writes import Write


def notes_of(party: Party) -> dict[str, Notes]:
    return {row.about: Notes.model_validate_json(row.notes) for row in party.notes.all()}


@gm
def edit_notes(write: Write, version: str, about: str = "", text: NotesText = "") -> None:
    row, notes = _notes(write, about)
    notes.edit(text, version)
    row.notes = notes.model_dump_json()
    row.save()


@gm
def dismiss_other_notes(write: Write, about: str = "") -> None:
    row, notes = _notes(write, about)
    row.notes = Notes(text=notes.text).model_dump_json()
    row.save()


def _notes(write: Write, about: str) -> tuple[GmNote, Notes]:
    party = party_of(write)
    if about and not access.members(party).filter(id=about).exists():
        raise Refusal("That character is no longer in the party.")
    row, _ = party.notes.get_or_create(about=about)
    return row, Notes.model_validate_json(row.notes)

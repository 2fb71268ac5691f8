"""Reverses one touch, on all that it changed, or names what is in the way."""

import json

from django.core.exceptions import PermissionDenied

from parties.table import MOST_FOES, Table
from rules.build.record import Build
from rules.errors import Refusal
from rules.play.state import PlayState
from sheets import changes, table_talk
from sheets.models import Event
from sheets.writes import NeedsConfirming, Write, dump

SEARCHED = 500


def remember_table(write: Write) -> None:
    """Lets a touch that changed the table, and no character, be undone from its last line."""
    if not (write.party and write.events and write.undoable):
        return
    if any(seat.said for seat in write.seats.values()):
        return
    if changed := write.table_changes():
        write.events[-1].changes = json.dumps(changed)


def undo(write: Write, event: Event | None) -> None:
    if event is None or not event.changes:
        raise Refusal("That cannot be undone.")
    if event.undone:
        raise Refusal("That is already undone.")
    events = Event.objects.filter(key=event.key)
    for part in events.exclude(changes="").order_by("id"):
        if part.character_id:
            _undo_on_character(write, part, part.character_id)
        else:
            _undo_on_table(write, part)
    write.table.hits.pop(event.key, None)
    events.update(undone=True)
    write.undoable = False


def _undo_on_character(write: Write, event: Event, character: str) -> None:
    seat = write.seat(character)
    may_see = seat.character.owner_id == write.actor.pk or write.by_gm
    if not (may_see or event.actor_id == write.actor.pk):
        raise PermissionDenied(f"That also changed {event.who}, so ask {event.by or 'them'}.")
    if event.kind == Event.Kind.BUILD and not write.confirmed and _played_since(event):
        raise NeedsConfirming("That takes back a choice that you have played with since.")
    document = {"build": json.loads(dump(seat.build)), "play": json.loads(dump(seat.play))}
    recorded = json.loads(event.changes)
    _reverse(document, event, may_see, [c for c in recorded if c[0][0] != "table"])
    if write.party and write.party.id == event.party_id:
        _prompt_again(write, [c for c in recorded if c[0][0] == "table"])
    record = seat.play.roll
    if record and record.touch == event.key:
        _ask_again(write.table, character, record.call)
    seat.build = Build.model_validate(document["build"])
    seat.play = PlayState.model_validate(document["play"])
    restored = seat.play.roll
    if record and restored and restored.touch == record.touch and restored.dice != record.dice:
        table_talk.report_roll(seat)  # a reroll was undone
    seat.kind = Event.Kind.PLAY if event.kind == Event.Kind.ROLL else Event.Kind(event.kind)
    seat.say(f"Undid “{event.text}”")


def _played_since(event: Event) -> bool:
    later = Event.objects.filter(character=event.character_id, id__gt=event.id, undone=False)
    chose = any(path[0] == "build" for path, _, _ in json.loads(event.changes))
    return chose and later.exclude(kind=Event.Kind.BUILD).exclude(changes="").exists()


def _undo_on_table(write: Write, event: Event) -> None:
    if not write.by_gm:
        raise PermissionDenied("Only a GM can undo that.")
    document = {"table": json.loads(dump(write.table))}
    _reverse(document, event, True, json.loads(event.changes))
    write.table = Table.model_validate(document["table"])
    if len(write.table.foes) > MOST_FOES:
        raise Refusal(f"That would bring the encounter past {MOST_FOES} foes. Remove some first.")
    write.refresh_members()
    write.say(f"Undid “{event.text}”", secret=event.kind == Event.Kind.GM)


def _prompt_again(write: Write, answer: list[changes.Change]) -> None:
    """For an undone answer to the GM, unless the table has moved on."""
    document = {"table": json.loads(dump(write.table))}
    if answer and changes.reverse(document, answer) is None:
        write.table = Table.model_validate(document["table"])


def _ask_again(table: Table, character: str, call_id: str) -> None:
    """For an undone roll."""
    table.free_intrusions = [id for id in table.free_intrusions if id != character]
    call = table.all_calls().get(call_id)
    if call and call.answers.pop(character, None):
        call.waiting.append(character)


def _reverse(
    document: changes.Document, event: Event, may_see: bool, changed: list[changes.Change]
) -> None:
    path = changes.reverse(document, changed)
    if path is None:
        return
    later = Event.objects.filter(character=event.character_id, id__gt=event.id, undone=False)
    if event.character_id is None:
        later = later.filter(party=event.party_id)
    for other in later.exclude(changes="").order_by("-id")[:SEARCHED]:
        if any(touched == path for touched, _, _ in json.loads(other.changes)):
            culprit = f": “{other.text}”. Undo that first" if may_see else f", on {other.who}"
            raise Refusal(f"A later change is in the way{culprit}.")
    # Players' rolls change the table without recording how.
    cause = "" if event.character_id else ", such as a player's roll"
    raise Refusal(f"A later change is in the way{cause}.")

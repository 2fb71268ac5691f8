"""Reverses one touch, on every character that it changed, or names what is in the way."""

import json

from django.core.exceptions import PermissionDenied

from rules.build.record import Build
from rules.errors import Refusal
from rules.play.state import PlayState
from sheets import changes
from sheets.models import Event
from sheets.writes import Write, dump

SEARCHED = 500


def undo(write: Write, event: Event | None) -> None:
    if event is None or not event.changes:
        raise Refusal("That cannot be undone.")
    if event.undone:
        raise Refusal("That is already undone.")
    events = Event.objects.filter(key=event.key)
    for part in events.exclude(changes="").order_by("id"):
        seat = write.seat(part.character_id or "")
        owned = seat.character.owner_id == write.actor.pk
        if not (owned or part.actor_id == write.actor.pk or write.by_gm):
            raise PermissionDenied(f"That also changed {part.who}, so ask {part.by or 'them'}.")
        document = {"build": json.loads(dump(seat.build)), "play": json.loads(dump(seat.play))}
        if path := changes.reverse(document, json.loads(part.changes)):
            raise Refusal(
                f"A later change is in the way{_culprit(part, path, owned or write.by_gm)}."
            )
        record = seat.play.roll
        if record and record.touch == event.key:
            _withdraw(write, seat.character.id, record.call)
        seat.build = Build.model_validate(document["build"])
        seat.play = PlayState.model_validate(document["play"])
        seat.kind = Event.Kind.PLAY if part.kind == Event.Kind.ROLL else Event.Kind(part.kind)
        seat.say(f"Undid “{part.text}”")
    write.table.hits.pop(event.key, None)
    events.update(undone=True)
    write.undoable = False


def _withdraw(write: Write, character: str, call_id: str) -> None:
    """An undone roll is asked for again."""
    table = write.table
    table.free_intrusions = [id for id in table.free_intrusions if id != character]
    call = table.all_calls().get(call_id)
    if call and call.answers.pop(character, None):
        call.waiting.append(character)


def _culprit(event: Event, path: list[str], may_see: bool) -> str:
    later = Event.objects.filter(character=event.character_id, id__gt=event.id, undone=False)
    for other in later.exclude(changes="").order_by("-id")[:SEARCHED]:
        if any(changed == path for changed, _, _ in json.loads(other.changes)):
            return f": “{other.text}”. Undo that first" if may_see else f", on {other.who}"
    return ""

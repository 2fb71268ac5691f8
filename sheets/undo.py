"""Reverses one touch, on all that it changed, or names what is in the way."""

import json
from collections import Counter

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet

from parties.ledger import Entries, entries_of, table_of
from parties.table import MOST_FOES, Table
from rules.build.record import Build
from rules.errors import Refusal
from rules.play.state import PlayState, RollRecord
from sheets import access, changes, table_talk
from sheets.forms import validated
from sheets.models import Event
from sheets.writes import NeedsConfirming, Write, dump

OF_AN_ENCOUNTER = ("foes", "hits", "calls", "initiative", "round")


def undo(write: Write, event: Event | None) -> None:
    if event is None or not event.changes:
        raise Refusal("That cannot be undone.")
    if event.undone:
        raise Refusal("That is already undone.")
    touch = Event.objects.filter(key=event.key)
    parts = list(touch.order_by("id"))
    changed = [part for part in parts if _recorded(part, "build", "play")]
    for part in changed or parts:
        if part.character_id:
            _undo_on_character(write, part, part.character_id)
    if _recorded(last := parts[-1], "table"):
        _undo_on_table(write, last, whole=not (changed and last.character_id))
    write.table.hits.pop(event.key, None)  # even one that has struck a foe since
    touch.update(undone=True)
    for key in write.table.rolls:
        if any(key in part.changes for part in parts) and (record := _latest_result(write, key)):
            table_talk.revise(write.table, record)
    write.undoable = False


def _recorded(event: Event, *parts: str) -> list[changes.Change]:
    return [change for change in json.loads(event.changes or "[]") if change[0][0] in parts]


def _latest_result(write: Write, key: str) -> RollRecord | None:
    """A roll may have been rerolled, or a reroll undone, while it was off the table."""
    first = Event.objects.filter(key=key).values("id")[:1]
    rolls = Event.objects.filter(party=write.party, kind=Event.Kind.ROLL, undone=False)
    for event in rolls.filter(id__gte=first, changes__contains=key).order_by("-id"):
        for path, _, after in _recorded(event, "play"):
            if path == ["play", "roll"] and after.get("touch") == key:
                return RollRecord.model_validate(after)
    return None


def _last_to_change(events: QuerySet[Event], since: Event, path: list[str]) -> Event | None:
    later = events.filter(id__gt=since.id, undone=False, changes__contains=json.dumps(path))
    return later.order_by("id").last()


def _in_the_way(culprit: Event | None) -> Refusal:
    named = f": “{culprit.text}”. Undo that first" if culprit else ""
    return Refusal(f"A later change is in the way{named}.")


def _undo_on_character(write: Write, event: Event, character: str) -> None:
    seat = write.seat(character)
    may_see = seat.character.owner_id == write.actor.pk or write.by_gm
    if write.party is None and not may_see:
        raise Refusal(f"That also changed {event.who}, who is no longer in a party with you.")
    if not (may_see or event.actor_id == write.actor.pk):
        raise PermissionDenied(f"That also changed {event.who}, so ask {event.by or 'them'}.")
    if event.kind == Event.Kind.BUILD and not write.confirmed and _played_since(event):
        raise NeedsConfirming("That takes back a choice that you have played with since.")
    document = {"build": json.loads(dump(seat.build)), "play": json.loads(dump(seat.play))}
    if path := changes.reverse(document, _recorded(event, "build", "play")):
        if not may_see:
            raise Refusal(f"A later change is in the way, on {event.who}.")
        raise _in_the_way(_last_to_change(seat.character.events.all(), event, path))
    seat.build = validated(Build, document["build"])
    seat.play = validated(PlayState, document["play"])
    seat.kind = Event.Kind.PLAY if event.kind == Event.Kind.ROLL else Event.Kind(event.kind)
    seat.say(f"Undid “{event.text}”")


def _played_since(event: Event) -> bool:
    later = Event.objects.filter(character=event.character_id, id__gt=event.id, undone=False)
    chose = bool(_recorded(event, "build"))
    return chose and later.exclude(kind=Event.Kind.BUILD).exclude(changes="").exists()


def _undo_on_table(write: Write, event: Event, whole: bool) -> None:
    """A touch that was about the table goes back `whole`, or not at all.

    One that was about characters, such as a roll, puts back what the table has not moved on from.
    """
    party = write.party
    if party is None or party.id != event.party_id:
        if whole:
            raise Refusal("That was in another party.")
        return
    if not (write.by_gm or (event.character_id and event.actor_id == write.actor.pk)):
        raise PermissionDenied("Only a GM can undo that.")
    document, recorded = {"table": entries_of(dump(write.table))}, _recorded(event, "table")
    of_a_fight = whole and any(path[1] in OF_AN_ENCOUNTER for path, _, _ in recorded)
    if of_a_fight and _last_to_change(party.events.all(), event, ["table", "encounters_ended"]):
        raise Refusal("An encounter has ended since. Undo its end first.")
    for change in recorded:
        path = changes.reverse(document, [_despite_rerolls(change, document["table"])])
        if path and whole and path[1] != "hits":  # a hit is only an offer, and may have lapsed
            # The party's log holds secrets.
            culprit = _last_to_change(party.events.all(), event, path) if write.by_gm else None
            raise _in_the_way(culprit)
    table = table_of(document["table"])
    table.keep_to(access.member_ids(party))
    for key in Event.objects.filter(key__in=table.hits, undone=True).values_list("key", flat=True):
        table.hits.pop(key, None)
    if whole and table == write.table:
        raise Refusal("There is nothing left to put back.")
    _check_foes(write.table, table)
    write.table = table
    if whole:
        write.refresh_members()
    if event.character_id is None:
        write.say(f"Undid “{event.text}”", secret=event.kind == Event.Kind.GM)


def _despite_rerolls(change: changes.Change, table: Entries) -> changes.Change:
    """A reroll and the dealing of damage change different fields, so neither is in the way."""
    path, before, after = change
    now = table.get(path[1], {}).get(path[-1]) if path[1] in ("hits", "replies") else None
    if not (before and after and now):
        return change
    kept = {name: value for name, value in now.items() if before.get(name) == after.get(name)}
    return path, before | kept, after | kept


def _check_foes(now: Table, restored: Table) -> None:
    if len(restored.foes) > MOST_FOES:
        raise Refusal(f"That would bring the encounter past {MOST_FOES} foes. Remove some first.")
    here = Counter(foe.name for foe in now.foes.values())
    for name in Counter(foe.name for foe in restored.foes.values()) - here:
        if name in here:
            raise Refusal(f"Another foe is now called {name}. Rename or remove it first.")

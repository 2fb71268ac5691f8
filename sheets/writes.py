"""Every change to a character or a party: one transaction, rows locked, one event a character."""

from __future__ import annotations

import json
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from random import SystemRandom
from typing import Final

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from pydantic import ValidationError

from accounts.models import Person
from parties.access import is_gm, party_by_id
from parties.ledger import entries_of
from parties.models import Party
from parties.table import Table
from rules.build.record import Build
from rules.errors import Refusal
from rules.homebrew.keeping import keep_copies
from rules.house_rules import HouseRules
from rules.play import damage, using
from rules.play.state import PlayState
from rules.sheet.model import Sheet, Track
from sheets import allowance, changes, updates
from sheets.forms import complaint
from sheets.loading import catalog_for, derive_stored, sheet_of
from sheets.models import Character, Event
from storage.prepared import prepared
from storage.saving import save_changes


class NeedsConfirming(Exception):
    """The write was rolled back, and goes through if it is sent again with `confirmed`."""


def new_id() -> str:
    return secrets.token_hex(6)


def dump(record: Build | PlayState | HouseRules | Table) -> str:
    return record.model_dump_json(exclude_defaults=True)


@prepared
def _locked(id: str, party_id: str | None) -> QuerySet[Character]:
    return Character.objects.select_for_update().filter(id=id, party_id=party_id)


@prepared
def _made_by(key: str) -> QuerySet[Event]:
    return Event.objects.filter(key=key).order_by("id")


class Seat:
    """A locked character. Operations change its `build` and `play`, and `say` what they did."""

    def __init__(self, write: Write, character: Character) -> None:
        self.write, self.character = write, character
        self.build = Build.model_validate_json(character.build)
        self.play = PlayState.model_validate_json(character.play)
        self.rules = character.house_rules
        self.catalog = catalog_for(self.rules, character)
        self.unseen = updates.unseen(character)
        self.said: list[str] = []
        self.kind = Event.Kind.PLAY
        self._stored = vars(character).copy()
        self._xp = self.play.xp
        self._ongoing = self._ongoing_now()
        self._track: Track | None = None

    @cached_property
    def sheet(self) -> Sheet:
        """As it was when first looked at, and bound to this seat's `build` and `play`."""
        sheet = self.derive()
        self._track = sheet.track
        return sheet

    def derive(self) -> Sheet:
        sheet = derive_stored(self.catalog, dump(self.build), self.play, self.rules)
        sheet.build = self.build
        return sheet

    def say(self, text: str) -> None:
        self.said.append(text)

    @property
    def came_or_went(self) -> bool:
        now = vars(self.character)
        return any(now[name] != self._stored[name] for name in ("party_id", "away", "binned"))

    def _ongoing_now(self) -> set[str]:
        return {*self.play.states, *self.play.conditions}

    def save(self) -> Event | None:
        character, write = self.character, self.write
        something_ended = self._track is not None and self._ongoing - self._ongoing_now()
        if something_ended and (repaid := damage.settle(self.sheet, self.derive())):
            self.say(repaid)
        keep_copies(self.build, self.play, self.catalog)
        before = {"build": character.build, "play": character.play}
        character.build, character.play = dump(self.build), dump(self.play)
        try:
            sheet = sheet_of(character)
        except ValidationError as error:  # a count has been pushed past what can be stored
            raise Refusal(f"That is more than a sheet holds. {complaint(error)}") from error
        while self.play.states and using.end_unheld(replace(sheet, play=self.play)):
            character.play = dump(self.play)
            sheet = sheet_of(character)
        if self._track is not None and sheet.track != self._track:
            if sheet.track is Track.DEAD and not write.confirmed:
                raise NeedsConfirming(damage.death_warning(sheet))
            self.say(f"Now {sheet.track.label.lower()}")
        character.name, character.sentence, character.tier = sheet.name, sheet.sentence, sheet.tier
        updates.record(character, sheet, self.unseen)
        character.version, character.changed = character.version + 1, timezone.now()
        save_changes(character, self._stored)
        if not self.said:
            return None
        edited = [part for part, text in before.items() if text != getattr(character, part)]
        changed = changes.between(
            {part: json.loads(before[part]) for part in edited},
            {part: json.loads(getattr(character, part)) for part in edited},
        )
        return Event(
            character=character,
            by="" if character.owner_id == write.actor.pk else write.actor_name,
            who=sheet.name,
            kind=self.kind,
            text=". ".join(text.rstrip(".") for text in self.said),
            changes=json.dumps(changed) if changed and write.undoable else "",
            xp=self.play.xp - self._xp,
        )


class Write:
    def __init__(self, actor: Person, key: str, party: Party | None, confirmed: bool) -> None:
        self.actor, self.key, self.confirmed = actor, key, confirmed
        self.party: Final = party
        self._stored = vars(party).copy() if party else {}
        self.rng = SystemRandom()
        self.seats: dict[str, Seat] = {}
        self.events: list[Event] = []
        self.undoable = True
        self.goto = ""

    @cached_property
    def table(self) -> Table:
        return self.party.read_table() if self.party else Table()

    @cached_property
    def by_gm(self) -> bool:
        return is_gm(self.actor, self.party.id if self.party else None)

    @cached_property
    def actor_name(self) -> str:
        if self.by_gm or self.party is None:
            return "GM"
        own = self.party.members.filter(owner=self.actor).values_list("name", flat=True)
        return own.first() or "A player"

    def seat(self, id: str, joining: bool = False) -> Seat:
        """Locks a character of this write's party. The party's own lock keeps the order safe."""
        if id not in self.seats:
            party_id = None if joining or self.party is None else self.party.id
            character = next(iter(_locked(id, party_id)), None)
            if character is None:
                raise Refusal("That character is no longer where it was. Reload the page.")
            character.party = None if joining else self.party
            self.seats[id] = Seat(self, character)
        return self.seats[id]

    def member(self, id: str) -> Seat:
        seat = self.seat(id)
        if seat.character.binned:
            raise Refusal("That character is no longer in the party.")
        return seat

    def create(self, build: Build, play: PlayState, rules: HouseRules, said: str) -> Seat:
        unsaved = sum(seat.character._state.adding for seat in self.seats.values())
        allowance.one_more_character(self.actor, unsaved)
        character = Character(owner=self.actor, party=self.party, rules=dump(rules))
        character.build, character.play = dump(build), dump(play)
        self.seats[character.id] = seat = Seat(self, character)
        self.undoable = False
        seat.kind = Event.Kind.BUILD
        seat.say(said)
        return seat

    def say(self, text: str, secret: bool = False) -> None:
        """An event of the party as a whole."""
        kind = Event.Kind.GM if secret else Event.Kind.PLAY
        self.events.append(Event(kind=kind, by=self.actor_name, text=text))

    def refresh_members(self) -> None:
        """Tells every member's open sheet that something has changed."""
        others = Character.objects.filter(party=self.party).exclude(id__in=self.seats)
        others.update(version=F("version") + 1)

    def _record_table(self, before: str, after: str) -> None:
        """What a touch did to the table goes with its last event, for Undo."""
        if before == after or not (self.events and self.undoable):
            return
        if any(seat.came_or_went for seat in self.seats.values()):  # which Undo does not reverse
            return
        if changed := changes.between({"table": entries_of(before)}, {"table": entries_of(after)}):
            last = self.events[-1]
            last.changes = json.dumps(json.loads(last.changes or "[]") + changed)

    def _save(self) -> None:
        saved = (seat.save() for seat in self.seats.values())
        self.events = [*filter(None, saved), *self.events]
        if self.party:
            if "table" in vars(self):
                before, self.party.table = self.party.table, dump(self.table)
                self._record_table(before, self.party.table)
            self.party.version += 1
            save_changes(self.party, self._stored)
        for event in self.events:
            event.key, event.party, event.actor = self.key, self.party, self.actor
            event.goto = self.goto
        Event.objects.bulk_create(self.events)


class AlreadyApplied(Exception):
    """The same touch has come again."""

    def __init__(self, events: list[Event]) -> None:
        self.events = events


@contextmanager
def writing(
    actor: Person,
    key: str = "",
    party_id: str | None = None,
    character_id: str | None = None,
    confirmed: bool = False,
) -> Iterator[Write]:
    with transaction.atomic():
        party = party_by_id(party_id, lock=True) if party_id else None
        write = Write(actor, key or secrets.token_hex(16), party, confirmed)
        if character_id:
            character = write.seat(character_id).character
            if character.owner_id == actor.pk:  # from their own sheet, they act as that character
                write.actor_name = character.name
        elif party is None:
            allowance.lock(actor)
        # Looked up under a lock, so that two copies of a request cannot both pass.
        if key and (earlier := _made_by(key)):
            raise AlreadyApplied(earlier)
        yield write
        write._save()
    write.seats.clear()  # seats refer back to the write, and a cycle would keep their sheets

"""Copying, binning, sharing and lending a character, and undo."""

from django.urls import reverse

from accounts.models import new_token
from rules.build.story import LONGEST_NAME
from rules.errors import Refusal
from rules.sheet.totals import in_words
from sheets import access, membership, portraits, undo
from sheets.models import Event
from sheets.operations.registry import own, play
from sheets.pages import Goto
from sheets.writes import Seat
from srd_data.official import store


@play
def undo_event(seat: Seat, id: int) -> None:
    undo.undo(seat.write, seat.character.events.filter(id=id).first())


@own
def copy(seat: Seat) -> Goto:
    build = seat.build.model_copy(deep=True)
    build.answers["name"] = [f"{seat.sheet.name} (copy)"[-LONGEST_NAME:]]
    twin = seat.write.create(build, seat.play, seat.rules, f"Copied from {seat.sheet.name}")
    twin.character.party, twin.character.finished = None, seat.character.finished
    twin.character.official_wording = seat.character.official_wording
    portraits.store(twin, portraits.of(seat.character))
    return Goto(twin.character.get_absolute_url())


@own
def bin(seat: Seat) -> Goto:
    if seat.write.party:
        membership.leave(seat, f"Left {seat.write.party.name}")
    seat.character.binned = True
    seat.say("Moved to the bin")
    return Goto(reverse("home"))


@own
def restore(seat: Seat) -> Goto:
    seat.character.binned = False
    seat.say("Restored from the bin")
    return Goto(seat.character.get_absolute_url())


@own
def dismiss_update(seat: Seat) -> None:
    if seat.unseen:
        seat.kind = Event.Kind.BUILD
        seat.say(f"Changed by updated rules: {'; '.join(in_words(seat.unseen))}")
    seat.unseen = {}


@own
def leave_party(seat: Seat) -> None:
    membership.leave(seat, f"Left {seat.write.party}")


@own
def share(seat: Seat, on: bool = False) -> str:
    seat.character.share_token = new_token() if on else None
    seat.character.watch_token, seat.kind = new_token(), Event.Kind.BUILD
    return "Made a read-only link" if on else "Revoked the read-only link"


@own
def choose_wording(seat: Seat, official: bool = False) -> str:
    if official and not store.is_imported():
        raise Refusal("The host of this site has not imported the official wording.")
    seat.character.official_wording, seat.kind = official, Event.Kind.BUILD
    return "Switched to the official wording" if official else "Switched to the short summaries"


@own
def lend(seat: Seat, to: str = "") -> str:
    party = seat.write.party
    other = access.members(party).filter(id=to).first() if party and to else None
    if to and other is None:
        raise Refusal("Choose another member of the party.")
    seat.character.lent_to_id = other.owner_id if other else None
    return f"Lent to the player of {other.name}" if other else "No longer lent"


@own
def remove_portrait(seat: Seat) -> str:
    portraits.store(seat, None)
    seat.kind = Event.Kind.BUILD
    return "Removed the portrait"

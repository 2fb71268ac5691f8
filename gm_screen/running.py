"""A party's name, invitations, GMs and members, and copying or binning it."""

from typing import Annotated

from django.urls import reverse
from pydantic import Field

from accounts.models import new_token
from gm_screen.registry import gm, party_of
from parties.models import Party
from parties.table import Table
from rules.build.record import Label
from rules.errors import Refusal
from rules.generate import generate, new_build
from rules.play.state import PlayState
from rules.words import plural
from sheets import access, membership, portraits
from sheets.loading import party_catalog, sheet_of
from sheets.pages import Goto
from sheets.writes import NeedsConfirming, Write, dump


@gm
def rename(write: Write, name: Label) -> None:
    party_of(write).name = name


@gm
def set_sight(write: Write, players_see: Party.Sight) -> None:
    party_of(write).players_see = players_see
    write.refresh_members()


@gm
def invite(write: Write, on: bool = False) -> None:
    party_of(write).invitation = new_token() if on else None
    write.say("Made a new invitation" if on else "Revoked the invitation", secret=True)


@gm
def invite_gm(write: Write, on: bool = False) -> None:
    party_of(write).gm_invitation = new_token() if on else None
    write.say(
        "Made a link for another GM" if on else "Revoked the link for another GM", secret=True
    )


@gm
def make_gm(write: Write, id: str) -> None:
    character = write.member(id).character
    if not write.confirmed:
        raise NeedsConfirming(
            f"The player of {character.name} will see all your notes and secrets."
        )
    party_of(write).gms.add(character.owner_id)
    write.say(f"The player of {character.name} is now a GM too")


@gm
def step_down(write: Write) -> Goto:
    party = party_of(write)
    if not party.gms.exclude(pk=write.actor.pk).exists():
        raise Refusal("Name another GM first, or move the party to the bin.")
    write.say("A GM stepped down")
    party.gms.remove(write.actor)
    party.watch_token = new_token()
    return Goto(reverse("home"))


@gm
def remove_member(write: Write, id: str) -> None:
    seat = write.member(id)
    if not (write.confirmed or seat.character.owner_id == write.actor.pk):
        raise NeedsConfirming(f"{seat.character.name} will need an invitation to come back.")
    seat.character.binned = seat.character.claimable
    membership.leave(seat, f"Removed from {party_of(write).name}")


@gm
def offer(write: Write, id: str, on: bool = False) -> None:
    seat = write.member(id)
    if seat.character.owner_id != write.actor.pk:
        raise Refusal("You can offer only a character of your own.")
    seat.character.claimable = on
    seat.say("Put on offer, to be claimed" if on else "No longer on offer")


@gm
def make_ready(write: Write, count: Annotated[int, Field(ge=1, le=30)] = 6) -> None:
    """Ready-made characters, with no focus twice and the types spread out."""
    party = party_of(write)
    membership.check_room(party, count)
    rules, catalog = party.house_rules, party_catalog(party)
    builds = [sheet_of(character).build for character in access.members(party)]
    for _ in range(count):
        build = generate(catalog, rules, write.rng, unlike=builds)
        builds.append(build)
        character = write.create(build, PlayState(), rules, "Made ready to be claimed").character
        character.finished = character.claimable = True
    write.say(f"Made {plural(count, 'character')} to be claimed", secret=True)


@gm
def build_ready(write: Write) -> Goto:
    party = party_of(write)
    membership.check_room(party)
    build = new_build(party.house_rules, write.rng)
    character = write.create(build, PlayState(), party.house_rules, "Started building").character
    character.claimable = True
    return Goto(reverse("step", args=[character.id, "descriptor"]))


@gm
def copy_party(write: Write) -> Goto:
    party = party_of(write)
    twin = membership.found(write.actor, f"{party.name} (copy)"[-120:], party.rules)
    twin.table = dump(Table(prepared=write.table.prepared, pins=write.table.pins))
    twin.save()
    for note in party.notes.filter(about=""):
        twin.notes.create(notes=note.notes)
    for original in access.members(party).filter(finished=True):
        sheet = sheet_of(original)
        # A character copied in from paper has no starting gear but what it carries.
        items = sheet.play.items if sheet.build.copied_advances is not None else {}
        fresh = PlayState(items={id: item for id, item in items.items() if not item.unidentified})
        seat = write.create(sheet.build, fresh, sheet.rules, "Made ready to be claimed")
        seat.character.party, seat.character.finished, seat.character.claimable = twin, True, True
        portraits.store(seat, portraits.of(original))
    write.say("Copied the party", secret=True)
    return Goto(twin.get_absolute_url())


@gm
def bin(write: Write) -> Goto:
    party = party_of(write)
    party.binned, party.watch_token = True, new_token()
    write.refresh_members()
    write.say("Moved the party to the bin")
    return Goto(reverse("home"))


@gm
def restore(write: Write) -> Goto:
    party = party_of(write)
    party.binned = False
    write.refresh_members()
    write.say("Restored the party")
    return Goto(party.get_absolute_url())

"""A party's rules, invitations and members."""

from typing import Annotated

from django.urls import reverse
from pydantic import Field

from accounts.models import new_token
from gm_screen.registry import gm, party_of
from parties.models import Party
from rules.build.record import Label
from rules.content.entries import KINDS, Ability
from rules.errors import Refusal
from rules.generate import generate, new_build
from rules.house_rules import HouseRules
from rules.play.state import PlayState
from rules.words import plural
from sheets import access, membership, portraits
from sheets.loading import party_catalog, sheet_of
from sheets.pages import Goto
from sheets.writes import NeedsConfirming, Write, dump
from srd_data.access import packs_to_choose

MOST_LISTED = 500
BANNABLE = ("descriptor", "type", "focus", "flavor", "ability", "cypher", "equipment")


def _store_rules(write: Write, said: str, **changes: object) -> None:
    party = party_of(write)
    party.rules = dump(party.house_rules.model_copy(update=changes))
    write.refresh_members()
    write.say(said, secret=True)


@gm
def rename(write: Write, name: Label) -> None:
    party_of(write).name = name


@gm
def set_sight(write: Write, players_see: Party.Sight) -> None:
    party_of(write).players_see = players_see
    write.refresh_members()


@gm
def set_rules(write: Write, rules: HouseRules) -> None:
    known = packs_to_choose(write.actor, party_catalog(party_of(write)))
    changes = dict(rules) | {"packs": tuple(pack for pack in rules.packs if pack in known)}
    del changes["banned"], changes["preselected"]
    _store_rules(write, "Changed the rules", **changes)


def _toggled(listed: tuple[str, ...], value: str) -> tuple[str, ...]:
    if value in listed:
        return tuple(other for other in listed if other != value)
    if len(listed) >= MOST_LISTED:
        raise Refusal(f"The list holds at most {MOST_LISTED} entries.")
    return (*listed, value)


@gm
def ban(write: Write, entry: str) -> None:
    rules = party_of(write).house_rules
    kind, _, id = entry.partition(":")
    found = party_catalog(party_of(write)).get(KINDS[kind], id) if kind in BANNABLE else None
    if found is None and entry not in rules.banned:
        raise Refusal("That is not in the catalog.")
    said = f"{'Allowed' if entry in rules.banned else 'Banned'} {found.name if found else id}"
    _store_rules(write, said, banned=_toggled(rules.banned, entry))


@gm
def preselect(write: Write, ability: str) -> None:
    rules = party_of(write).house_rules
    found = party_catalog(party_of(write)).get(Ability, ability)
    if found is None and ability not in rules.preselected:
        raise Refusal("That is not in the catalog.")
    if ability in rules.preselected:
        _keep_preselected(write, ability)
    now = "no longer preselected" if ability in rules.preselected else "preselected"
    said = f"{found.name if found else ability} is {now}"
    _store_rules(write, said, preselected=_toggled(rules.preselected, ability))


def _keep_preselected(write: Write, ability: str) -> None:
    """Whoever was given it keeps it, as a pick of their own."""
    for character in access.members(party_of(write)):
        for owned in sheet_of(character).abilities:
            if owned.id == ability and owned.via == "type":
                answers = write.seat(character.id).build.answers
                picks = answers.setdefault(f"tier-{owned.tier}.type-abilities", [])
                picks[:] = sorted({*picks, ability})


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
    seat.character.binned = seat.character.claimable
    membership.leave(seat, f"Was removed from {party_of(write).name}")


@gm
def offer(write: Write, id: str, on: bool = False) -> None:
    seat = write.member(id)
    if seat.character.owner_id != write.actor.pk:
        raise Refusal("You can offer only a character of your own.")
    seat.character.claimable = on
    seat.say("Is waiting to be claimed" if on else "Is no longer on offer")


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

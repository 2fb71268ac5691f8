"""Bringing the characters that use a pack up to date with its edits."""

from itertools import islice

from django.db.models import Q, QuerySet

from rules.build.record import Build
from rules.homebrew.keeping import newer
from sheets.loading import edited_homebrew, sheet_of
from sheets.models import Character
from sheets.operations.homebrew import update_homebrew
from sheets.writes import NeedsConfirming, writing
from srd_data.homebrew import catalog_with
from srd_data.models import HomebrewPack

MOST_UPDATED = 100


def _users(pack: HomebrewPack) -> QuerySet[Character]:
    """The characters with a copy from this pack that its author may change."""
    theirs = Q(owner=pack.owner_id) | Q(party__in=pack.owner.parties_run.filter(binned=False))
    users = Character.objects.filter(theirs, binned=False, build__contains=f":{pack.id}-")
    return users.prefetch_related("party").order_by("-changed")


def characters_behind(pack: HomebrewPack) -> list[Character]:
    current = catalog_with(HomebrewPack.objects.filter(id=pack.id))
    behind = (
        character
        for character in _users(pack).iterator(MOST_UPDATED)
        # The first test needs no sheet and no query. The second is whether the pack is still on.
        if newer(Build.model_validate_json(character.build), current)
        if any(e.pack == pack.id for e in edited_homebrew(character, sheet_of(character)))
    )
    return list(islice(behind, MOST_UPDATED))


def update_characters(pack: HomebrewPack) -> set[Character]:
    """Returns those who would have to choose again, and are left to do that on their own sheet."""
    skipped = set()
    for character in characters_behind(pack):
        try:
            with writing(pack.owner, "", character.party_id, character.id) as write:
                seat = write.seat(character.id)
                seat.say(update_homebrew(seat))
        except NeedsConfirming:
            skipped.add(character)
    return skipped

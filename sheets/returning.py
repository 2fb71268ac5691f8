"""A GM's one-time link gives one character back to a player who lost their browser."""

from django.db.models import QuerySet
from django.http import Http404

from accounts import keys
from accounts.models import Key, Person, new_token
from rules.errors import Refusal
from sheets import access
from sheets.models import Character
from sheets.operations.keeping import copy
from sheets.writes import writing


def _returnable(gm: Person | None, id: str) -> QuerySet[Character]:
    if gm is None:
        return Character.objects.none()
    members = Character.objects.select_related("party").filter(party__gms=gm, party__binned=False)
    return members.filter(id=id, binned=False, claimable=False)


def to_return(gm: Person | None, id: str) -> Character:
    character = _returnable(gm, id).first()
    if character is None:
        raise Http404
    return character


def offered(key: Key) -> Character | None:
    """A link is good only while its maker is the character's GM."""
    return _returnable(key.person, key.about).first()


def take(key: Key, character: Character, player: Person) -> None:
    with writing(player, party_id=character.party_id) as write:
        seat = write.seat(character.id)
        if write.party is None or offered(key) is None:
            raise Refusal(keys.SPENT)
        character, former = seat.character, seat.character.owner_id
        if former == player.pk:
            return
        keys.use(key)
        # The former owner keeps a copy, so that a GM cannot take a character away for good.
        copy(seat)
        *_, twin = write.seats.values()
        twin.character.owner_id = former
        twin.say("Its GM gave the original to a player by a link")
        character.owner, character.lent_to, character.share_token = player, None, None
        character.watch_token, write.party.watch_token = new_token(), new_token()
        if not access.members(write.party).filter(owner=former).exclude(id=character.id).exists():
            write.party.members.filter(lent_to=former).update(lent_to=None)
        write.actor_name = "GM"
        seat.say("Returned to its player by the GM's link")

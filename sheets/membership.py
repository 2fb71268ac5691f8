"""Joining and leaving a party. A character loses nothing either way."""

from accounts.models import Person, new_token
from parties.models import Party
from rules.errors import Refusal
from sheets import access, allowance
from sheets.writes import Seat, dump

MOST_MEMBERS = 100


def found(gm: Person, name: str, rules: str = "{}") -> Party:
    allowance.one_more_party(gm)
    party = Party.objects.create(name=name, rules=rules)
    party.gms.add(gm)
    return party


def check_room(party: Party, more: int = 1) -> None:
    if access.members(party).count() + more > MOST_MEMBERS:
        raise Refusal(f"A party holds at most {MOST_MEMBERS} characters.")


def join(seat: Seat, party: Party) -> None:
    check_room(party)
    seat.character.party = party
    seat.say(f"Joined {party.name}")


def leave(seat: Seat, said: str) -> None:
    character, party = seat.character, seat.write.party
    if party is None:
        raise Refusal(f"{character.name} is not in a party.")
    # The character may have grown under the party's rules, so those go along.
    character.rules = dump(party.house_rules.model_copy(update={"banned": ()}))
    character.party = character.lent_to = None
    character.away = character.claimable = False
    character.watch_token, party.watch_token = new_token(), new_token()
    if not access.members(party).filter(owner=character.owner_id).exclude(id=character.id).exists():
        party.members.filter(lent_to=character.owner_id).update(lent_to=None)
    seat.write.table.keep_to([id for id in access.member_ids(party) if id != character.id])
    seat.say(said)

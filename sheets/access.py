"""Who may do what with a character. To everyone else it does not exist."""

from enum import Enum

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404

from accounts.models import Person
from parties.access import is_gm
from parties.models import Party
from sheets.models import Character
from storage.prepared import prepared


class Role(Enum):
    OWNER = "owner"
    GM = "GM"
    BORROWER = "borrower"
    FELLOW = "fellow player"
    LINK_HOLDER = "link holder"

    @property
    def plays(self) -> bool:
        return self in (Role.OWNER, Role.GM, Role.BORROWER)

    @property
    def owns(self) -> bool:
        return self is Role.OWNER


def role_of(person: Person | None, character: Character) -> Role | None:
    if person is None:
        return None
    if character.owner_id == person.pk:
        return Role.OWNER
    party = character.party
    if party is None or party.binned or character.binned:
        return None
    if is_gm(person, party.id):
        return Role.GM
    if character.lent_to_id == person.pk:
        return Role.BORROWER
    if party.players_see == Party.Sight.SHEETS and is_member(person, party):
        return Role.FELLOW
    return None


def members(party: Party) -> QuerySet[Character]:
    return _unbinned(party.members.all())


def _unbinned(characters: QuerySet[Character]) -> QuerySet[Character]:
    return characters.filter(binned=False).order_by("created", "id")


def member_list(party: Party) -> list[Character]:
    """All of `members`, sooner."""
    characters = _members(party.id)
    for character in characters:
        character.party = party
    return characters


@prepared
def _members(party_id: str) -> QuerySet[Character]:
    return _unbinned(Character.objects.filter(party=party_id))


def member_ids(party: Party) -> list[str]:
    return list(members(party).values_list("id", flat=True))


def present(party: Party) -> QuerySet[Character]:
    """Who is at the table: not a draft, not waiting to be claimed, not away."""
    return members(party).filter(finished=True, claimable=False, away=False)


def is_member(person: Person, party: Party) -> bool:
    return members(party).filter(owner=person).exists()


@prepared
def _with_party(id: str) -> QuerySet[Character]:
    return Character.objects.select_related("party").filter(id=id)


def to_view(
    person: Person | None, id: str, loaded: Character | None = None
) -> tuple[Character, Role]:
    character = loaded or next(iter(_with_party(id)), None)
    role = character and role_of(person, character)
    if not character or not role:
        raise Http404
    return character, role


def to_play(person: Person | None, id: str) -> tuple[Character, Role]:
    character, role = to_view(person, id)
    if not role.plays:
        raise PermissionDenied
    return character, role


def to_own(person: Person | None, id: str) -> Character:
    character, role = to_view(person, id)
    if not role.owns:
        raise PermissionDenied("Only the character's owner can do that.")
    return character


def shared(token: str) -> Character:
    found = Character.objects.select_related("party").filter(share_token=token, binned=False)
    character = found.first()
    if character is None:
        raise Http404
    return character

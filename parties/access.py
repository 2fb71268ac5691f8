from django.http import Http404

from accounts.models import Person
from parties.models import Party


def is_gm(person: Person | None, party_id: str | None) -> bool:
    if person is None or party_id is None:
        return False
    return Party.gms.through.objects.filter(party_id=party_id, person_id=person.pk).exists()


def party_to_run(person: Person | None, id: str) -> Party:
    """To anyone but its GMs, the party's GM pages do not exist."""
    party = Party.objects.filter(id=id, gms=person).first() if person else None
    if party is None:
        raise Http404
    return party


def party_inviting(token: str) -> Party:
    party = Party.objects.filter(invitation=token, binned=False).first()
    if party is None:
        raise Http404
    return party

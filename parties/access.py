from django.db.models import Model, QuerySet
from django.http import Http404

from accounts.models import Person
from parties.models import Party
from storage.prepared import prepared


def is_gm(person: Person | None, party_id: str | None) -> bool:
    if person is None or party_id is None:
        return False
    return bool(_gm_rows(party_id, person.pk))


@prepared
def _gm_rows(party_id: str, person_id: int) -> QuerySet[Model, tuple[int]]:
    return Party.gms.through.objects.filter(party=party_id, person=person_id).values_list("id")


@prepared
def _with_id(id: str, *, lock: bool) -> QuerySet[Party]:
    return (Party.objects.select_for_update() if lock else Party.objects).filter(id=id)


def party_by_id(id: str, lock: bool = False) -> Party:
    """Unguarded: the caller checks who is asking."""
    for party in _with_id(id, lock=lock):
        return party
    raise Http404


@prepared
def _run_by(id: str, person_id: int) -> QuerySet[Party]:
    return Party.objects.filter(id=id, gms=person_id)


def party_to_run(person: Person | None, id: str) -> Party:
    """To anyone but its GMs, the party's GM pages do not exist."""
    for party in _run_by(id, person.pk) if person else ():
        return party
    raise Http404


def party_inviting(token: str) -> Party:
    party = Party.objects.filter(invitation=token, binned=False).first()
    if party is None:
        raise Http404
    return party

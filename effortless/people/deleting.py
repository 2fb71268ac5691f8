"""Deleting a person's things, without harm to anyone else's."""

from django.db import transaction

from accounts.models import Person
from parties.models import Party
from sheets import membership
from sheets.writes import writing


@transaction.atomic
def delete_everything(person: Person) -> None:
    for party in person.parties_run.order_by("id"):
        _give_up(person, party)
    seated = person.characters.exclude(party=None).order_by("party_id", "id")
    for id, party_id in seated.values_list("id", "party_id"):
        with writing(person, party_id=party_id) as write:
            membership.leave(write.seat(id), "Left the party")
    person.delete()


@transaction.atomic
def empty_bin(person: Person) -> None:
    for party in person.parties_run.filter(binned=True).order_by("id"):
        _give_up(person, party)
    person.characters.filter(binned=True).delete()


def _give_up(gm: Person, party: Party) -> None:
    """The party goes on under another GM. With none, its members are set free and it ends."""
    with writing(gm, party_id=party.id) as write:
        heir = party.gms.exclude(pk=gm.pk).order_by("pk").first()
        if heir:
            party.members.filter(owner=gm, claimable=True).update(owner=heir)
            write.say("A GM left the party", secret=True)
            party.gms.remove(gm)
            return
        for id in party.members.order_by("id").values_list("id", flat=True):
            membership.leave(write.seat(id), f"Left {party.name}, which was deleted")
    party.events.filter(character=None).delete()
    party.delete()

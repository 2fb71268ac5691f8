"""The quick ways to read and save give what Django's own do. They rest on its query compiler."""

import pytest
from django.forms import model_to_dict
from django.utils import timezone

from sheets.models import Character
from storage.prepared import prepared
from storage.saving import save_changes
from tests.helpers import named


def seated(party, name, *, count):
    found = Character.objects.select_related("party").filter(name__gte=name, party=party)
    return found.order_by("name")[:count]


def whole(character):
    party = character.party
    return model_to_dict(character), character.created, party and (party.name, party.created)


def test_a_prepared_query_finds_what_the_queryset_finds(gm, owner):
    party, quick = gm.party(), prepared(seated)
    for name, place in (("Ann", party), ("Bo", party), ("Cy", None), ("Di's 100%", party)):
        owner.character(named(name), party=place)
    for place, name, count, expected in (
        (party.id, "A", 2, ["Ann", "Bo"]),
        (party.id, "B", 2, ["Bo", "Di's 100%"]),
        (party.id, "Di's 100%", 2, ["Di's 100%"]),
        (party.id, "A", 1, ["Ann"]),
        (None, "A", 2, ["Cy"]),
        ("' OR ''='", "A", 2, []),
    ):
        found = quick(place, name, count=count)
        assert [character.name for character in found] == expected
        assert list(map(whole, found)) == list(map(whole, seated(place, name, count=count)))


def test_chosen_columns_come_as_tuples_of_python_values(owner):
    ray = owner.character()
    quick = prepared(lambda id: Character.objects.filter(id=id).values_list("created", "finished"))
    ((created, finished),) = quick(ray.id)
    assert created == ray.created and finished is True


def test_a_query_is_written_once(owner):
    written = []

    @prepared
    def by_id(id):
        written.append(id)
        return Character.objects.filter(id=id)

    cast = [owner.character(), owner.character()]
    assert [by_id(character.id) for character in cast] == [[character] for character in cast]
    assert len(written) == 1


@pytest.mark.parametrize(
    "change", [{"name": "O'Neil %s", "away": True}, {"changed": timezone.now(), "party_id": None}]
)
def test_saving_writes_the_changed_columns_of_one_row(gm, owner, change):
    ray, other = owner.character(party=gm.party()), owner.character()
    stored = vars(ray).copy()
    Character.objects.update(tier=3)
    vars(ray).update(change)
    save_changes(ray, stored)
    assert Character.objects.values("tier", *change).get(id=ray.id) == {"tier": 3, **change}
    assert Character.objects.values(*change).get(id=other.id) != change

"""Requests that really overlap, each on its own thread and database connection."""

from concurrent.futures import ThreadPoolExecutor
from copy import copy

import pytest
from django.db import connection

from parties.models import Party
from tests.helpers import Visitor, now

pytestmark = pytest.mark.django_db(transaction=True)


def at_once(requests):
    def send(request):
        visitor, subject, op, fields = request
        try:
            return copy(visitor).do(subject, op, status=None, **fields).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(16) as threads:
        return sorted(threads.map(send, requests))


@pytest.fixture
def table():
    gm, ann, bob = Visitor(), Visitor(), Visitor()
    party = gm.party()
    return gm, party, ann, ann.character(party=party, xp=1), bob.character(party=party)


def test_200_changes_to_one_character_all_count():
    owner = Visitor()
    ray = owner.character()
    assert (
        at_once((owner, ray, "change_xp", {"change": 1, "key": n}) for n in range(200))
        == [200] * 200
    )
    assert now(ray).play.xp == 200


def test_one_touch_sent_ten_times_counts_once():
    owner = Visitor()
    ray = owner.character()
    assert at_once([(owner, ray, "change_xp", {"change": 1, "key": "one"})] * 10) == [200] * 10
    assert now(ray).play.xp == 1


def test_an_intrusion_answered_twice_pays_once(table):
    gm, party, ann, hers, his = table
    gm.do(party, "intrude", who=hers.id)
    answer = {
        "id": next(iter(Party.objects.get().read_table().intrusions)),
        "accept": 1,
        "to": his.id,
    }
    assert at_once((who, hers, "answer_intrusion", answer) for who in (ann, gm, ann)) == [
        200,
        422,
        422,
    ]
    assert (now(hers).play.xp, now(his).play.xp) == (2, 1)


def test_an_item_handed_over_twice_moves_once(table):
    gm, _, ann, hers, his = table
    giving = {"id": now(hers).cyphers[0].id, "to": his.id}
    assert at_once((who, hers, "hand_over", giving) for who in (ann, gm, ann)) == [200, 422, 422]
    assert (len(now(hers).cyphers), len(now(his).cyphers)) == (1, 3)


def test_one_of_two_players_gets_a_ready_made_character(table):
    gm, party, *_ = table
    gm.do(party, "make_ready", count=1)
    claim = {"id": party.members.get(claimable=True).id}
    assert at_once(
        [(Visitor(), f"/join/{party.invitation}/", "claim", claim) for _ in range(2)]
    ) == [200, 422]

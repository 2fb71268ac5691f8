"""A guest signs in on one browser while a change from another is in hand."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from accounts.models import Person
from rules.errors import Refusal
from sheets.operations import keeping, vitals
from sheets.writes import writing
from tests.accounts.people import NEW, sign_in
from tests.helpers import Visitor, now
from tests.hosting.servers import wait_until

pytestmark = pytest.mark.django_db(transaction=True)


def signing_in(browser, how=sign_in):
    try:
        return how(browser).status_code
    finally:
        connection.close()


def someone_waits():
    if connection.vendor == "sqlite":
        return True  # its one lock lets no writer begin
    with connection.cursor() as cursor:
        cursor.execute("SELECT FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))")
        return cursor.rowcount > 0


@pytest.mark.parametrize("in_a_party", [False, True])
@pytest.mark.parametrize("copies", [0, 1])
def test_a_change_to_a_character_finishes_first(ada, in_a_party, copies):
    guest = Visitor()
    ray = guest.character(party=Visitor().party() if in_a_party else None)
    with ThreadPoolExecutor(1) as thread, writing(guest.person, "", ray.party_id, ray.id) as write:
        status = thread.submit(signing_in, guest)
        wait_until(someone_waits)
        seat = write.seat(ray.id)
        seat.say(vitals.change_xp(seat, 1))
        if copies:
            keeping.copy(seat)
    assert status.result() == 303
    assert [now(one).play.xp for one in ada.person.characters.all()] == [1] * (1 + copies)


@pytest.mark.parametrize("by_the_guest", [False, True])
def test_a_gm_s_change_to_several_characters_finishes_first(ada, by_the_guest):
    guest = Visitor()
    gm = guest if by_the_guest else ada
    party = gm.party()
    first, last = sorted(guest.character(party=party).id for _ in range(2))
    with ThreadPoolExecutor(1) as thread, writing(gm.person, "", party.id, last) as write:
        status = thread.submit(signing_in, guest)
        wait_until(someone_waits)
        for seat in map(write.seat, (last, first)):
            seat.say(vitals.change_xp(seat, 1))
    assert status.result() == 303
    assert [now(one).play.xp for one in ada.person.characters.all()] == [1, 1]


def test_the_account_s_own_change_finishes_before_its_recovery(ada):
    guest, party = Visitor(), ada.party()
    ray = guest.character(party=party)
    with ThreadPoolExecutor(1) as thread, writing(ada.person, "", party.id, ray.id) as write:
        fields = {"code": ada.code, **NEW}
        status = thread.submit(signing_in, guest, lambda it: it.post("/recover/", fields))
        wait_until(someone_waits)
        seat = write.seat(ray.id)
        seat.say(vitals.change_xp(seat, 1))
    assert status.result() == 200
    assert [now(one).play.xp for one in ada.person.characters.all()] == [1]


def test_a_guest_who_has_just_ended_is_told_so():
    guest = Visitor()
    Person.objects.filter(pk=guest.person.pk).delete()
    with pytest.raises(Refusal, match="signed in"):
        guest.character()

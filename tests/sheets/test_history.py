from django.db import connection

from sheets import history
from sheets.models import Event

READ_BY_ID = "SELECT pg_stat_get_xact_tuples_returned('sheets_event_pkey'::regclass)"


def read_by_id():
    """How many events PostgreSQL has walked past in order of id. SQLite plans each time."""
    if connection.vendor != "postgresql":
        return 0
    with connection.cursor() as cursor:
        cursor.execute(READ_BY_ID)
        return cursor.fetchone()[0]


def test_a_short_history_is_found_without_reading_a_long_one(gm):
    quiet, busy = gm.party(), gm.party()
    old_hand, newcomer = gm.character(party=busy), gm.character(party=quiet)
    Event.objects.all().delete()
    Event.objects.bulk_create(
        Event(character=newcomer, party=quiet, text=text) for text in ("First", "Second")
    )
    Event.objects.bulk_create(Event(character=old_hand, party=busy) for _ in range(5000))
    connection.cursor().execute("ANALYZE sheets_event")
    for _ in range(12):  # by when a plan is kept
        history.of_character(old_hand.id, 3), history.of_party(busy.id, ["play"], 3)
    before = read_by_id()
    for lines in (history.of_character(newcomer.id, 3), history.of_party(quiet.id, ["play"], 3)):
        assert [line.text for line in lines] == ["Second", "First"]
    assert read_by_id() - before < 10

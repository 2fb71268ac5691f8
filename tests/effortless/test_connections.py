from concurrent.futures import ThreadPoolExecutor

from django.db import connections


def connect():
    connections["default"].ensure_connection()
    return connections["default"]


def test_a_new_connection_closes_those_of_ended_threads_and_no_others(db):
    with ThreadPoolExecutor(1) as lasting, ThreadPoolExecutor(1) as later:
        kept = lasting.submit(connect).result()
        with ThreadPoolExecutor(1) as ending:
            left = ending.submit(connect).result()
        later.submit(connect).result()
        assert (left.connection, kept.connection is None) == (None, False)
        for thread in (lasting, later):
            thread.submit(connections.close_all).result()

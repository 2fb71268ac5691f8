from concurrent.futures import ThreadPoolExecutor

from django.db import connections


def test_a_connection_is_kept_while_its_thread_lives_and_no_longer(db):
    def connect():
        connections["default"].ensure_connection()
        return connections["default"]

    with ThreadPoolExecutor(1) as thread:
        theirs = thread.submit(connect).result()
        assert theirs.connection is not None
    assert theirs.connection is None

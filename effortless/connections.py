"""Closes a thread's connection to the database when the thread ends.

Granian ends idle threads and starts new ones. Django leaves an ended thread's connection to the
garbage collector, which can take longer than PostgreSQL takes to run out of connections.
"""

import threading
import weakref

from django.db.backends.base.base import BaseDatabaseWrapper

_this_thread = threading.local()


class _Lifetime:
    """Held by one thread alone, and so freed as that ends."""


def close_with_thread(connection: BaseDatabaseWrapper, **signal: object) -> None:
    if not hasattr(_this_thread, "lifetime"):
        _this_thread.lifetime = _Lifetime()
        closing = weakref.finalize(_this_thread.lifetime, connection.close)
        # At exit it would run on the wrong thread. The stubs miss that this is a property.
        closing.atexit = False  # type: ignore[misc]

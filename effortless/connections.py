"""Closes the database connections that ended threads have left behind.

Granian ends idle threads and starts new ones. Django leaves an ended thread's connection to the
garbage collector, which can take longer than PostgreSQL takes to run out of connections.
"""

import threading
import weakref

from django.db.backends.base.base import BaseDatabaseWrapper


class _Lifetime:
    """Held by one thread alone, and so freed as that ends."""


_this_thread, _lock = threading.local(), threading.Lock()
# No finalizers: Python code that runs while one of granian's threads ends crashes the worker.
_holders: dict[BaseDatabaseWrapper, weakref.ref[_Lifetime]] = {}


def close_abandoned(connection: BaseDatabaseWrapper, **signal: object) -> None:
    """Called as each connection opens, so there are never more than the threads at their peak."""
    lifetime = vars(_this_thread).setdefault("lifetime", _Lifetime())
    with _lock:
        abandoned = [other for other, holder in _holders.items() if holder() is None]
        for other in abandoned:
            del _holders[other]
        _holders[connection] = weakref.ref(lifetime)
    for other in abandoned:
        other.inc_thread_sharing()
        other.close()

"""The guard around every migration: one at a time, never on a newer database, after a copy."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.files import locks
from django.db import Error, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from rules.errors import Refusal

Migration = tuple[str, str]  # an app and a name
ADVISORY_LOCK = int.from_bytes(b"effort")


@contextmanager
def taking_turns() -> Iterator[None]:
    """Keeps out the other processes on this data directory and on this PostgreSQL."""
    with (settings.DATA_DIR / "lock").open("ab") as file:
        locks.lock(file, locks.LOCK_EX)
        if connection.vendor != "postgresql":
            yield
            return
        # On a connection of its own, so that the lock ends with it whatever goes wrong.
        holder = connection.copy()
        try:
            holder.cursor().execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK])
            yield
        finally:
            holder.close()


def refuse_newer(what: str, applied: Iterable[Migration], loader: MigrationLoader) -> None:
    known = set(loader.disk_migrations)
    known.update(old for squashed in loader.disk_migrations.values() for old in squashed.replaces)
    if unknown := sorted(set(applied) - known):
        raise Refusal(
            f"{what} is from a newer version of Effortless (it has {'.'.join(unknown[0])}). "
            "Update Effortless, then try again. Nothing was changed."
        )


def is_current() -> bool:
    executor = MigrationExecutor(connection)
    refuse_newer("The database", executor.loader.applied_migrations, executor.loader)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


def new_copy_path(name: str) -> Path:
    folder: Path = settings.DATA_DIR / "copies"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder / f"{timezone.now():%Y-%m-%d-%H%M%S-%f}-{name}"


def copy_database() -> None:
    """Only SQLite's. A PostgreSQL is its host's to back up."""
    if connection.vendor != "sqlite" or not connection.introspection.table_names():
        return
    copy = new_copy_path("before-migration.sqlite3")
    try:
        with TemporaryDirectory(dir=copy.parent) as folder:
            draft = Path(folder) / copy.name
            connection.cursor().execute("VACUUM INTO %s", [str(draft)])
            with draft.open("ab") as file:
                os.fsync(file.fileno())
            draft.replace(copy)
    except Error as error:
        raise Refusal(
            f"Cannot copy the database to {copy} ({error}), so it is as it was."
        ) from error
    print(f"Copied the database to {copy}", file=sys.stderr)

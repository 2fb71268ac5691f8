"""Backing up and restoring the whole site, while it runs."""

import gzip
import sys
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import ValidationError
from django.core.management.sql import emit_post_migrate_signal
from django.db import DEFAULT_DB_ALIAS as SITE
from django.db import DataError, IntegrityError, connection, connections, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from effortless import schema
from effortless.backup import file, tables
from rules.errors import Refusal
from sheets.models import Character
from srd_data.loading import load_packs

SCRATCH = "scratch"
DAMAGE = (
    *(EOFError, gzip.BadGzipFile, zlib.error),
    *(ValueError, LookupError, TypeError, ValidationError, IntegrityError, DataError),
)


def back_up(path: Path) -> int:
    """Returns how many characters it holds."""
    with tables.snapshot(SITE):
        _write(path)
        return Character.objects.count()


def _write(path: Path) -> None:
    applied = sorted(MigrationLoader(connection).applied_migrations)
    header = file.Header(version=settings.VERSION, made=timezone.now(), migrations=applied)
    try:
        file.write(path, header, tables.read(apps, SITE))
    except OSError as error:
        raise Refusal(f"Cannot write {path}: {error.strerror}.") from error


def restore(path: Path, replace: bool) -> int:
    """All of it or nothing. Returns how many characters the site then has."""
    try:
        with gzip.open(path) as packed, _up_to_date(*file.read(packed)) as batches:
            return _take_in(batches, replace)
    except Refusal:
        raise
    except DAMAGE as error:
        reason = str(error).partition("\n")[0]
        raise Refusal(f"That backup is damaged ({reason}). Nothing was changed.") from error


@transaction.atomic
def _take_in(batches: Iterator[tables.Rows], replace: bool) -> int:
    tables.lock(apps, SITE)
    if tables.in_use(apps, SITE):
        if not replace:
            raise Refusal(
                "This site already holds data. To put the backup in its place, add --replace."
            )
        copy = schema.new_copy_path("before-restore.backup")
        _write(copy)
        print(f"Saved what the site holds now as {copy}", file=sys.stderr)
    tables.replace(apps, SITE, batches)
    load_packs()
    ContentType.objects.clear_cache()
    emit_post_migrate_signal(verbosity=0, interactive=False, db=SITE)  # permissions of new models
    return Character.objects.count()


@contextmanager
def _up_to_date(
    header: file.Header, batches: Iterator[tables.Rows]
) -> Iterator[Iterator[tables.Rows]]:
    """An older backup goes into a scratch database of its own time, which is then migrated."""
    loader = MigrationLoader(connection)
    schema.refuse_newer("That backup", header.migrations, loader)
    if set(loader.graph.nodes) <= set(header.migrations):
        yield batches
        return
    print(f"Updating the backup from version {header.version}…", file=sys.stderr)
    with _scratch_database() as scratch:
        executor = MigrationExecutor(scratch)
        graph = executor.loader.graph
        whole = executor.migration_plan(graph.leaf_nodes(), clean_start=True)
        plan = [step for step in whole if (step[0].app_label, step[0].name) in header.migrations]
        then = executor.migrate(None, plan=plan)
        with transaction.atomic(SCRATCH):
            tables.replace(then.apps, SCRATCH, batches)
        MigrationExecutor(scratch).migrate(graph.leaf_nodes())
        yield tables.read(apps, SCRATCH)


@contextmanager
def _scratch_database() -> Iterator[DatabaseWrapper]:
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as folder:
        given = {"ENGINE": "django.db.backends.sqlite3", "NAME": Path(folder) / "scratch.sqlite3"}
        scratch = DatabaseWrapper(connections.configure_settings({SITE: given})[SITE], SCRATCH)
        connections[SCRATCH] = scratch
        try:
            yield scratch
        finally:
            scratch.close()
            del connections[SCRATCH]

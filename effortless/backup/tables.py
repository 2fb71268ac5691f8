"""What a backup holds, and how rows leave and enter a database of either kind."""

import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any, NamedTuple

from django.apps.registry import Apps
from django.db import OperationalError, connections, transaction
from django.db.models import AutoField, Model

from rules.errors import Refusal

BATCH = 200
# Made again as needed, and of no use on another site. Every other model is backed up.
PASSING = {"sessions.session", "accounts.tally", "srd_data.storedpack", "srd_data.storedentry"}
SECRET = "effortless.secretkey"
# Django fills these itself, so rows in them do not mean that a site is in use.
BOOKKEEPING = {"contenttypes.contenttype", "auth.permission"}
TRIES, PAUSE = 1000, 0.02  # to find a moment when nobody is writing
LOCK_NOT_AVAILABLE = "55P03"


class Rows(NamedTuple):
    """Some rows of one table, as JSON would have them or as Python does."""

    table: str
    columns: list[str]
    rows: Sequence[Sequence[Any]]


def models_of(apps: Apps) -> dict[str, type[Model]]:
    """All but the secret key, which stays with its site."""
    models = apps.get_models(include_auto_created=True)
    stored = {m._meta.label_lower: m for m in models if m._meta.managed and not m._meta.proxy}
    return {label: stored[label] for label in sorted(stored) if label != SECRET}


def _kept(apps: Apps, alias: str) -> Iterator[tuple[str, Any]]:
    for label, model in models_of(apps).items():
        if label not in PASSING:
            yield label, model._base_manager.using(alias)


def in_use(apps: Apps, alias: str) -> bool:
    return any(rows.exists() for label, rows in _kept(apps, alias) if label not in BOOKKEEPING)


@contextmanager
def snapshot(alias: str) -> Iterator[None]:
    """All reads see one moment. Unlike `atomic` on our SQLite, it keeps no writer waiting."""
    connection = connections[alias]
    steady = "ISOLATION LEVEL REPEATABLE READ READ ONLY" if connection.vendor != "sqlite" else ""
    connection.cursor().execute(f"BEGIN {steady}")
    try:
        yield
    finally:
        connection.cursor().execute("ROLLBACK")


def read(apps: Apps, alias: str) -> Iterator[Rows]:
    for label, kept in _kept(apps, alias):
        columns = [field.attname for field in kept.model._meta.local_concrete_fields]
        rows = kept.order_by("pk").values_list(*columns).iterator(BATCH)
        while batch := list(islice(rows, BATCH)):
            yield Rows(label, columns, batch)


def replace(apps: Apps, alias: str, batches: Iterable[Rows]) -> None:
    """Call it in a transaction. Plain SQL, since Django would stamp each row with today's date."""
    connection, models = connections[alias], models_of(apps)
    quote = connection.ops.quote_name
    with connection.cursor() as cursor:
        for model in models.values():
            cursor.execute(f"DELETE FROM {quote(model._meta.db_table)}")
        for batch in batches:
            meta = models[batch.table]._meta
            by_name = {field.attname: field for field in meta.local_concrete_fields}
            fields = [by_name[name] for name in batch.columns]
            columns = ", ".join(quote(field.column or "") for field in fields)
            marks = ", ".join(["%s"] * len(fields))
            values = [
                [
                    field.get_db_prep_save(field.to_python(value), connection)
                    for field, value in zip(fields, row, strict=True)
                ]
                for row in batch.rows
            ]
            cursor.executemany(
                f"INSERT INTO {quote(meta.db_table)} ({columns}) VALUES ({marks})", values
            )
    connection.check_constraints()
    if connection.vendor == "postgresql":
        _advance_sequences(models.values(), alias)


def lock(apps: Apps, alias: str) -> None:
    """Makes writers wait until the transaction ends, as SQLite does by itself. Readers go on."""
    connection = connections[alias]
    if connection.vendor != "postgresql":
        return
    tables = ", ".join(
        connection.ops.quote_name(m._meta.db_table) for m in models_of(apps).values()
    )
    # Writers lock tables in several orders, so holding some while waiting for others can deadlock.
    for _ in range(TRIES):
        try:
            with transaction.atomic(alias):
                connection.cursor().execute(f"LOCK TABLE {tables} IN EXCLUSIVE MODE NOWAIT")
            return
        except OperationalError as error:
            if getattr(error.__cause__, "sqlstate", "") != LOCK_NOT_AVAILABLE:
                raise
        time.sleep(PAUSE)
    raise Refusal("The site is too busy. Stop its servers, then try again. Nothing was changed.")


def _advance_sequences(models: Iterable[type[Model]], alias: str) -> None:
    # Never backward: a rollback would bring back the old rows, but not the old sequence.
    quote = connections[alias].ops.quote_name
    for model in models:
        key, table = model._meta.pk, quote(model._meta.db_table)
        if isinstance(key, AutoField):
            highest = f"(SELECT max({quote(key.column or '')}) FROM {table})"
            connections[alias].cursor().execute(
                f"SELECT setval(name, greatest(nextval(name), {highest})) "
                "FROM pg_get_serial_sequence(%s, %s) AS name",
                [table, key.column],
            )

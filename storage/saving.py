"""Saves a locked row, without the time that Django takes to write an UPDATE."""

from collections.abc import Mapping

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model


def save_changes(row: Model, stored: Mapping[str, object]) -> None:
    """Writes only the columns that differ, which spares the database their text and indexes.

    `stored` is `vars(row)` as it was loaded. Something must have changed.
    """
    if row._state.adding:
        return row.save()
    now, meta, connection = vars(row), row._meta, connections[DEFAULT_DB_ALIAS]
    changed = [f for f in meta.concrete_fields if now[f.attname] != stored[f.attname]]
    columns = ", ".join(f'"{field.column}" = %s' for field in changed)
    values = [field.get_db_prep_save(now[field.attname], connection) for field in changed]
    with connection.cursor() as cursor:
        cursor.execute(f"UPDATE {meta.db_table} SET {columns} WHERE id = %s", [*values, row.pk])

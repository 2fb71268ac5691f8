"""For the queries of every request, which take Django longer to write than the database to run."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, NamedTuple, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import QuerySet
from django.db.models.expressions import RawSQL
from django.db.models.query import get_related_populators  # type: ignore[attr-defined]

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row")


class _Blank(NamedTuple):
    argument: int


class _Statement:
    def __init__(self, queryset: QuerySet[Any, Any], connection: BaseDatabaseWrapper) -> None:
        compiler: Any = queryset.query.get_compiler(connection=connection)
        self.compiler, (self.sql, self.parameters) = compiler, compiler.as_sql()
        columns = [column for column, _, _ in compiler.select]
        self.converters = compiler.get_converters(columns)
        self.model = queryset.model if queryset.query.default_cols else None
        if self.model:
            own = compiler.klass_info["select_fields"]
            self.names = [columns[index].target.attname for index in own]
            self.related = get_related_populators(
                compiler.klass_info, compiler.select, connection.alias
            )

    def run(self, arguments: Sequence[object]) -> list[Any]:
        filled = [arguments[p.argument] if type(p) is _Blank else p for p in self.parameters]
        with self.compiler.connection.cursor() as cursor:
            cursor.execute(self.sql, filled)
            rows = self.compiler.apply_converters(cursor.fetchall(), self.converters)
        return list(map(self._instance if self.model else tuple, rows))

    def _instance(self, row: Sequence[object]) -> Any:
        assert self.model
        instance = self.model.from_db(DEFAULT_DB_ALIAS, self.names, row[: len(self.names)])
        for related in self.related:
            related.populate(row, instance)
        return instance


def prepared(query: Callable[Arguments, QuerySet[Any, Row]]) -> Callable[Arguments, list[Row]]:
    """Writes the SQL once for each connection. The result is a list of instances or of tuples.

    Positional arguments are text, whole numbers or None, and may only be filtered by. Whatever
    shapes the query, such as a count, goes by keyword.
    """

    @wraps(query)
    def run(*arguments: Any, **shape: Any) -> list[Row]:
        connection = connections[DEFAULT_DB_ALIAS]
        known = vars(connection).setdefault("statements", {})
        key = (query, *[argument is None for argument in arguments], *shape.items())
        if key not in known:
            blanks: Any = [
                None if argument is None else RawSQL("%s", [_Blank(n)])
                for n, argument in enumerate(arguments)
            ]
            known[key] = _Statement(query(*blanks, **shape), connection)
        rows: list[Row] = known[key].run(arguments)
        return rows

    return run

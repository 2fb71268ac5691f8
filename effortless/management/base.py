from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import Error, connection

from effortless.prepare import prepare_database
from rules.errors import Refusal


@contextmanager
def in_one_line() -> Iterator[None]:
    """What the host can mend gets no traceback."""
    try:
        yield
    except Refusal as refusal:
        raise CommandError(str(refusal)) from refusal
    except Error as error:
        where = "DATABASE_URL" if settings.CONFIG.database_url else connection.settings_dict["NAME"]
        reason = str(error).partition("\n")[0]
        raise CommandError(f"Cannot use the database at {where}: {reason}") from error
    except BrokenPipeError:
        raise
    except OSError as error:
        reason = error.strerror or str(error)
        raise CommandError(f"{error.filename}: {reason}." if error.filename else reason) from error


class PreparedCommand(BaseCommand):
    """Runs against a migrated database with the content loaded. A refusal is one line."""

    requires_system_checks = []
    suppressed_base_arguments = {
        *("--version", "--verbosity", "--settings", "--pythonpath", "--traceback"),
        *("--no-color", "--force-color"),
    }

    def get_version(self) -> str:
        return f"Effortless {settings.VERSION}"

    def execute(self, *args: Any, **options: Any) -> str | None:
        with in_one_line():
            prepare_database()
            return super().execute(*args, **options)

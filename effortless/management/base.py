from typing import Any

from django.core.management.base import BaseCommand, CommandError

from effortless.prepare import prepare_database
from rules.errors import Refusal


class PreparedCommand(BaseCommand):
    """Runs against a migrated database with the content loaded. A refusal is one line."""

    requires_system_checks = []
    suppressed_base_arguments = {
        *("--version", "--verbosity", "--settings", "--pythonpath", "--traceback"),
        *("--no-color", "--force-color"),
    }

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            prepare_database()
            return super().execute(*args, **options)
        except Refusal as refusal:
            raise CommandError(str(refusal)) from refusal

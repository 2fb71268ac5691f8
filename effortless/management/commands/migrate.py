from typing import Any

from django.core.management.commands import migrate

from effortless import schema
from effortless.management.base import in_one_line


class Command(migrate.Command):
    help = "Brings the database up to date, as every other command does first."

    def handle(self, *args: Any, **options: Any) -> None:
        with in_one_line(), schema.taking_turns():
            only_looking = options["plan"] or options["check_unapplied"]
            if (not schema.is_current() or options["app_label"]) and not only_looking:
                schema.copy_database()
            super().handle(*args, **options)

"""Gets the data directory ready. Every command starts here."""

import sys

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from srd_data.loading import load_packs


def prepare_database() -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        print("Preparing the database…", file=sys.stderr)
        call_command("migrate", verbosity=0, interactive=False)
    load_packs()


def prepare_static_files() -> None:
    done = settings.STATIC_ROOT / "complete"
    if not done.exists():
        unused = ["*-4.*", "htmx-2.js", "ext", "vendor", "django-htmx.js"]
        call_command("collectstatic", verbosity=0, interactive=False, ignore_patterns=unused)
        done.touch()

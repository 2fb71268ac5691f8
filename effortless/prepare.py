"""Gets the data directory ready. Every command starts here."""

import secrets
import sys

from django.conf import settings
from django.core.management import call_command
from django.core.management.commands import migrate

from effortless import schema
from effortless.models import SecretKey
from srd_data.loading import load_packs

UNUSED_STATIC_FILES = [
    *("*-4.*", "htmx-2.js", "ext", "django-htmx.js"),
    *("select2", "jquery.js", "xregexp.js"),  # the admin's
]


def prepare_database() -> None:
    with schema.taking_turns():
        if not schema.is_current():
            print("Preparing the database…", file=sys.stderr)
            schema.copy_database()
            call_command(migrate.Command(), verbosity=0, interactive=False)
        SecretKey.objects.get_or_create(id=1, defaults={"value": secrets.token_urlsafe(50)})
        load_packs()


def prepare_static_files() -> None:
    done = settings.STATIC_ROOT / "complete"
    with schema.taking_turns():
        if not done.exists():
            options = {"verbosity": 0, "interactive": False, "clear": done.parent.exists()}
            call_command("collectstatic", ignore_patterns=UNUSED_STATIC_FILES, **options)
            done.touch()

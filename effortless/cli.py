"""The `effortless` command: Django's commands, with `serve` as the default."""

import gc
import os
import sys

import django
from django.core.management import CommandError, execute_from_command_line

from rules.errors import Refusal

# Those of Django's own commands that read the database or the secret key. Ours prepare themselves.
NEED_PREPARING = {"changepassword", "check", "clearsessions", "createsuperuser", "shell"}


def main() -> None:
    gc.set_threshold(100_000)  # what is imported stays, so there is nothing yet to collect
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "effortless.settings")
    arguments = sys.argv[1:]
    if not arguments or arguments[0].startswith("-"):
        arguments.insert(0, "serve")
    arguments[0] = arguments[0].replace("-", "_")
    try:
        if arguments[0] in NEED_PREPARING:
            _prepare()
        execute_from_command_line(["effortless", *arguments])
    except (Refusal, CommandError) as refusal:
        sys.exit(str(refusal))
    except BrokenPipeError:
        # The reader, such as `head`, has seen enough. Python would flush again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        sys.exit(130)


def _prepare() -> None:
    django.setup()
    from effortless.management.base import in_one_line
    from effortless.prepare import prepare_database

    with in_one_line():
        prepare_database()

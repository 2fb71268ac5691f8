"""The `effortless` command: Django's commands, with `serve` as the default."""

import os
import sys

from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "effortless.settings")
    arguments = sys.argv[1:]
    if not arguments or arguments[0].startswith("-"):
        arguments.insert(0, "serve")
    arguments[0] = arguments[0].replace("-", "_")
    try:
        execute_from_command_line(["effortless", *arguments])
    except BrokenPipeError:
        # The reader, such as `head`, has seen enough. Python would flush again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

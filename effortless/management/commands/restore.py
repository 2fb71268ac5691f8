from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from effortless.backup.site import restore
from effortless.management.base import PreparedCommand
from rules.words import plural


class Command(PreparedCommand):
    help = "Fills an empty site from a backup. The site may be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--replace", action="store_true", help="Replace what the site holds, keeping a copy."
        )

    def handle(self, *args: Any, **options: Any) -> None:
        count = restore(options["file"], options["replace"])
        self.stdout.write(f"Restored {plural(count, 'character')} from {options['file']}")

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from effortless.backup.site import back_up
from effortless.management.base import PreparedCommand
from rules.errors import Refusal
from rules.words import plural


class Command(PreparedCommand):
    help = "Writes the whole site to one file. The site may be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="A file that does not exist yet.")

    def handle(self, *args: Any, **options: Any) -> None:
        path = options["file"]
        if path.exists():
            raise Refusal(f"{path} already exists. Give the backup a new file name.")
        self.stdout.write(f"Backed up {plural(back_up(path), 'character')} to {path}")

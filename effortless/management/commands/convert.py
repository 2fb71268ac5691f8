from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from effortless.management.base import PreparedCommand
from effortless.management.output import add_output_arguments, printable, write_output
from sheets.formats import imports, limits
from srd_data.loading import built_in


class Command(PreparedCommand):
    help = "Reads any file that the import page reads, and writes it in another format."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        add_output_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        path: Path = options["file"]
        try:
            with path.open("rb") as file:
                content = file.read(limits.LARGEST_FILE + 1)
        except OSError as error:
            raise CommandError(f"Cannot read {path}: {error.strerror}.") from error
        characters = imports.read(content, built_in())
        write_output(characters, options)
        for character in characters:
            for line in character.report:
                self.stderr.write(printable(f"{character.sheet.name}: {line}"), style_func=str)

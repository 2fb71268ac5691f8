"""What commands write, and the --format and --output options that they share."""

import sys
from argparse import ArgumentParser
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from sheets.formats.exports import FORMATS
from sheets.formats.portable import Portable


def printable(text: str) -> str:
    """Players choose names, which must not steer the host's terminal."""
    return "".join(filter(str.isprintable, text))


def add_output_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--format", default="json", help=", ".join(FORMATS))
    parser.add_argument("--output", type=Path, help="A file; standard output by default.")


def write_output(characters: Iterable[Portable], options: dict[str, Any]) -> None:
    name, path = options["format"].lower(), options["output"]
    if name not in FORMATS:
        raise CommandError(f"--format is one of {', '.join(FORMATS)}, not “{name}”.")
    content = FORMATS[name].write(characters)
    if path is None:
        sys.stdout.buffer.write(content)
        return
    try:
        path.write_bytes(content)
    except OSError as error:
        raise CommandError(f"Cannot write {path}: {error.strerror}.") from error

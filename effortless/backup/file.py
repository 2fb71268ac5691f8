"""The backup file: gzipped JSON lines. docs/backups.md describes it."""

import gzip
import json
import os
import tempfile
from base64 import b64encode
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import chain
from pathlib import Path
from typing import IO, Any

from pydantic import BaseModel

from effortless.backup.tables import Rows
from effortless.schema import Migration
from rules.errors import Refusal

FORMAT = 1
MARK, END = "effortless_backup", {"end": True}


class Header(BaseModel):
    effortless_backup: int = FORMAT
    version: str
    made: datetime
    migrations: list[Migration]


def _plain(value: object) -> str:
    # As each kind of field reads it back. Django's own encoder would drop microseconds.
    return b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


def write(path: Path, header: Header, batches: Iterable[Rows]) -> None:
    """The file appears whole or not at all, and only its owner can read it."""
    lines = chain([header.model_dump(mode="json")], (rows._asdict() for rows in batches), [END])
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=".backup-", suffix=".part")
    try:
        with os.fdopen(handle, "wb") as file:
            with gzip.open(file, "wb", compresslevel=3) as packed:
                for line in lines:
                    packed.write(json.dumps(line, default=_plain).encode() + b"\n")
            file.flush()
            os.fsync(handle)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)


def read(packed: IO[bytes] | gzip.GzipFile) -> tuple[Header, Iterator[Rows]]:
    try:
        first = json.loads(packed.readline(2**20))
        version = int(first[MARK])
    except (gzip.BadGzipFile, ValueError, LookupError, TypeError) as error:
        raise Refusal("That file is not a backup made by `effortless backup`.") from error
    if version > FORMAT:
        raise Refusal("That backup is from a newer version of Effortless. Update, then try again.")
    return Header.model_validate(first), _batches(map(json.loads, packed))


def _batches(lines: Iterator[Any]) -> Iterator[Rows]:
    for line in lines:
        # Reading past the end is what makes gzip compare its checksum.
        if line == END and next(lines, None) is None:
            return
        yield Rows(**line)
    raise EOFError("it stops before its end")

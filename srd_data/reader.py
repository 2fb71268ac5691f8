"""Reads pack folders into validated entries."""

import hashlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import tomli
from django.conf import settings
from pydantic import ValidationError

from rules.content.entries import KINDS, Entry, Pack
from rules.errors import Refusal

PACKS_DIR = Path(__file__).parent / "packs"


class PackError(Refusal):
    """A pack that cannot be loaded, with the file, entry and field at fault."""


def fingerprint(root: Path = PACKS_DIR) -> str:
    # A new version may read the same files differently, as when a default changes.
    digest = hashlib.sha256(settings.VERSION.encode())
    for path in sorted(root.glob("*/*.toml")):
        digest.update(path.relative_to(root).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()


def read_packs(root: Path = PACKS_DIR) -> tuple[list[Pack], list[Entry]]:
    packs = [Pack(id=path.parent.name, **_read(path)) for path in sorted(root.glob("*/pack.toml"))]
    files = (path for path in sorted(root.glob("*/*.toml")) if path.name != "pack.toml")
    return packs, [entry for path in files for entry in read_entries(path)]


def _where(path: Path) -> str:
    return f"{path.parent.name}/{path.name}"


def _read(path: Path) -> dict[str, Any]:
    try:
        return tomli.loads(path.read_text("utf-8"))
    except tomli.TOMLDecodeError as error:
        raise PackError(f"{_where(path)}: {error}") from error


def read_entries(path: Path) -> Iterator[Entry]:
    where = _where(path)
    for kind, entries in _read(path).items():
        if kind not in KINDS:
            raise PackError(f"{where}: “{kind}” is not a kind of entry")
        for id, fields in entries.items():
            try:
                yield KINDS[kind].model_validate({**fields, "id": id, "pack": path.parent.name})
            except ValidationError as error:
                fault = error.errors()[-1]
                field = ".".join(map(str, fault["loc"]))
                raise PackError(f"{where}: {kind} {id}, {field}: {fault['msg']}") from error

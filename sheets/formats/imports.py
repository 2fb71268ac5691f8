"""Any file that we read, told apart by its content and never by its name."""

import json
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any

from rules.content.catalog import Catalog
from rules.errors import Refusal
from sheets.formats import character_file, everything, foreign, limits, text_export
from sheets.formats.foundry import actor
from sheets.formats.foundry import reading as foundry
from sheets.formats.portable import Portable
from sheets.pdf import reading

UNKNOWN = (
    "This is not a character that Effortless can read. It takes its own character files, PDFs and "
    "zips, Foundry VTT actors of the Cypher System, and a builder's plain-text export."
)


def read(content: bytes, catalog: Catalog) -> list[Portable]:
    limits.check_size(len(content))
    if content.startswith(b"PK\x03\x04"):
        files = everything.character_files(content, limits.MOST_CHARACTERS, limits.LARGEST_FILE)
        return read_each(files, catalog, read_text)
    if content.lstrip().startswith(b"%PDF-"):
        return [character_file.checked(one) for one in reading.read(content, catalog)]
    return read_text(content, catalog)


def read_each(
    files: Iterable[tuple[str, bytes]],
    catalog: Catalog,
    reader: Callable[[bytes, Catalog], list[Portable]] = read,
) -> list[Portable]:
    """A refusal names the file that caused it."""
    found: list[Portable] = []
    for name, content in files:
        try:
            found += reader(content, catalog)
        except Refusal as refusal:
            raise Refusal(f"{name[-80:]}: {refusal}") from refusal
        if len(found) > limits.MOST_CHARACTERS:
            raise Refusal(limits.TOO_MANY)
    return found


def read_text(content: bytes, catalog: Catalog) -> list[Portable]:
    try:
        text = content.decode(json.detect_encoding(content))
    except UnicodeDecodeError as error:
        raise Refusal(f"{UNKNOWN} If it is one of these, save it as UTF-8.") from error
    if not text.strip():
        raise Refusal("This file is empty.")
    if text.lstrip()[0] not in "[{":
        if not text_export.is_export(text):
            foreign.check_for_wounds(text[: limits.LARGEST_TEXT])
            hint = " JSON must begin with “{”, with nothing before it." if '":' in text else ""
            raise Refusal(UNKNOWN + hint)
        return [text_export.read(limits.storable(text), catalog)]
    documents = list(islice(_documents(text), limits.MOST_CHARACTERS + 1))
    if len(documents) > limits.MOST_CHARACTERS:
        raise Refusal(limits.TOO_MANY)
    return [_document(document, catalog) for document in documents]


def _documents(text: str) -> Iterator[Any]:
    for value in limits.json_values(text):
        yield from value if isinstance(value, list) and value else [value]


def _document(document: Any, catalog: Catalog) -> Portable:
    if isinstance(document, dict) and "format" in document:
        return character_file.read(document, catalog)
    document = limits.storable(document)
    if isinstance(document, dict) and actor.is_actor(document):
        return foundry.read(document, catalog)
    raise Refusal(UNKNOWN)

"""The formats that a character can be written in."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from sheets import portraits
from sheets.formats import character_file, markdown
from sheets.formats.foundry import writing as foundry
from sheets.formats.portable import Portable
from sheets.loading import catalog_for, sheet_of
from sheets.models import Character
from sheets.pdf import document
from sheets.pdf.options import Options
from sheets.wording import wording_for


class Format(NamedTuple):
    title: str
    suffix: str
    content_type: str
    write: Callable[[Iterable[Portable]], bytes]


def _pdf(characters: Iterable[Portable]) -> bytes:
    return document.write(characters, Options())


FORMATS = {
    "json": Format("Character file", ".json", "application/json", character_file.write),
    "pdf": Format("PDF", ".pdf", "application/pdf", _pdf),
    "markdown": Format("Markdown", ".md", "text/markdown; charset=utf-8", markdown.write),
    "foundry": Format("Foundry VTT", ".foundry.json", "application/json", foundry.write),
}


def portable(character: Character) -> Portable:
    sheet = sheet_of(character)
    catalog = catalog_for(sheet.rules, character)
    found = Portable(sheet.build, sheet.play, sheet.rules, catalog, portraits.of(character))
    found.sheet, found.wording = sheet, wording_for(character, sheet)
    return found


def download(content: bytes, name: str, suffix: str, content_type: str) -> HttpResponse:
    filename = (slugify(name, allow_unicode=True)[:60] or "character") + suffix
    disposition = content_disposition_header(as_attachment=True, filename=filename) or ""
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition})

"""A PDF back into characters: each attached file, and then what was typed into its fields."""

import json
from collections import defaultdict
from typing import Any

from rules.content.catalog import Catalog
from rules.errors import Refusal
from sheets import press
from sheets.formats import character_file
from sheets.formats.limits import MOST_CHARACTERS
from sheets.formats.portable import Portable
from sheets.forms import clean
from sheets.pdf.fields import FIELD, TICKED, Widget
from sheets.pdf.pencil import Mark, apply

NO_FILE = (
    "This PDF has no Effortless character inside it. A blank sheet has none, and printing to PDF "
    "drops it. Use the file as it was downloaded, or as a PDF viewer saved it."
)


def read(content: bytes, catalog: Catalog) -> list[Portable]:
    files, widgets = press.read_upload(
        "PDF", "opening:unpack", content=content, most=MOST_CHARACTERS
    )
    if not files:
        raise Refusal(NO_FILE)
    characters, marks = [], _marks(widgets)
    for number, file in sorted(files.items()):
        character = character_file.read(_document(file), catalog)
        if "track_dead" not in marks[number]:  # cards, or a form that a viewer has flattened
            character.report.append("This PDF has no form fields, so nothing typed on it was read.")
        apply(character, marks[number])
        characters.append(character)
    return characters


def _document(content: bytes) -> dict[str, Any]:
    try:
        file = json.loads(content)
    except (ValueError, RecursionError):
        file = None
    if not isinstance(file, dict):
        raise Refusal("The character file inside this PDF is damaged.")
    return file


def _marks(widgets: list[Widget]) -> dict[int, dict[str, Mark]]:
    marks: dict[int, dict[str, Mark]] = defaultdict(dict)
    for raw in widgets:
        widget = Widget(*(clean(text).replace("\r", "\n") for text in raw))
        if match := FIELD.fullmatch(widget.name):
            marks[int(match[1])][match[2]] = _mark(widget, widget.label or match[2])
    return marks


def _mark(widget: Widget, label: str) -> Mark:
    if widget.kind != "Btn":
        return Mark(label, widget.printed, widget.value)
    # A viewer may change a tick's value, its look, or both, and has its own word for “on”.
    was, *states = (
        TICKED if state not in ("", "Off") else ""
        for state in (widget.printed, widget.value, widget.look or widget.value)
    )
    return Mark(label, was, next((state for state in states if state != was), was))

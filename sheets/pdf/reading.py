"""A PDF back into characters: each attached file, and then what was typed into its fields."""

import json
from collections import defaultdict
from collections.abc import Iterator
from io import BytesIO
from typing import Any

import pikepdf
from pikepdf import Dictionary, Name, Object

from rules.content.catalog import Catalog
from rules.errors import Refusal
from sheets.formats import character_file
from sheets.formats.limits import MB, MOST_CHARACTERS
from sheets.formats.portable import Portable
from sheets.forms import clean
from sheets.pdf.fields import ATTACHMENT, FIELD, TICKED, TOO_MANY
from sheets.pdf.pencil import Mark, apply

MOST_BYTES = 32 * MB
# A small file can unpack to any size. The limit holds for the whole process.
pikepdf.settings.set_qpdf_limits(flate_max_memory=2 * MOST_BYTES)
NO_FILE = (
    "This PDF has no Effortless character inside it. A blank sheet has none, and printing to PDF "
    "drops it. Use the file as it was downloaded, or as a PDF viewer saved it."
)


def read(content: bytes, catalog: Catalog) -> list[Portable]:
    try:
        with pikepdf.open(BytesIO(content)) as pdf:
            files, marks = dict(_files(pdf)), _marks(pdf)
    except pikepdf.PasswordError as error:
        raise Refusal("This PDF needs a password. Save a copy without one.") from error
    except pikepdf.PikepdfError as error:
        raise Refusal("This PDF is damaged, and cannot be read.") from error
    if not files:
        raise Refusal(NO_FILE)
    characters = []
    for number, file in sorted(files.items()):
        character = character_file.read(file, catalog)
        if "track_dead" not in marks[number]:  # cards, or a form that a viewer has flattened
            character.report.append("This PDF has no form fields, so nothing typed on it was read.")
        apply(character, marks[number])
        characters.append(character)
    return characters


def _files(pdf: pikepdf.Pdf) -> Iterator[tuple[int, dict[str, Any]]]:
    # Some viewers file attachments under keys of their own; the file name stays.
    named = [(ATTACHMENT.fullmatch(spec.filename), spec) for spec in pdf.attachments.values()]
    ours = [(int(match[1]), spec) for match, spec in named if match]
    if len(ours) > MOST_CHARACTERS:
        raise Refusal(TOO_MANY)
    room = MOST_BYTES
    for number, spec in ours:
        content = spec.get_file().read_bytes()
        room -= len(content)
        if room < 0:
            raise Refusal(f"The characters in a PDF take at most {MOST_BYTES // MB} MB.")
        try:
            file = json.loads(content)
        except (ValueError, RecursionError):
            file = None
        if not isinstance(file, dict):
            raise Refusal("The character file inside this PDF is damaged.")
        yield number, file


def _marks(pdf: pikepdf.Pdf) -> dict[int, dict[str, Mark]]:
    """Read from the pages, since not every viewer keeps the list of fields in step with them."""
    marks: dict[int, dict[str, Mark]] = defaultdict(dict)
    for page in pdf.pages:
        widgets = page.obj.get(Name.Annots)
        for widget in widgets if isinstance(widgets, pikepdf.Array) else ():
            if match := FIELD.fullmatch(_entry(widget, Name.T)):
                label = _entry(widget, Name.TU) or match[2]
                marks[int(match[1])][match[2]] = _mark(widget, label)
    return marks


def _mark(widget: Object, label: str) -> Mark:
    printed, now = _entry(widget, Name.DV), _entry(widget, Name.V)
    if _entry(widget, Name.FT) != "Btn":
        return Mark(label, printed, now)
    # A viewer may change a tick's value, its look, or both, and has its own word for “on”.
    was, *states = (
        TICKED if state not in ("", "Off") else ""
        for state in (printed, now, _entry(widget, Name.AS) or now)
    )
    return Mark(label, was, next((state for state in states if state != was), was))


def _entry(widget: Object, key: Name) -> str:
    """A viewer may split a field into a widget and its parent."""
    if not isinstance(widget, Dictionary):
        return ""
    value, parent = widget.get(key), widget.get(Name.Parent)
    if value is None and isinstance(parent, Dictionary):
        value = parent.get(key)
    if isinstance(value, pikepdf.Stream):
        value = pikepdf.String(value.read_bytes())
    text = "" if value is None else str(value)
    return text[1:] if isinstance(value, Name) else clean(text).replace("\r", "\n")

"""What a PDF holds of ours: the attached files, and what each field says."""

from collections.abc import Iterator
from io import BytesIO

import pikepdf
from pikepdf import Dictionary, Name, Object

from rules.errors import Refusal
from sheets.pdf.fields import ATTACHMENT, FIELD, Widget, too_many

MOST_BYTES = 32 * 2**20
MOST_FIELDS, MOST_LETTERS = 50_000, 4_000_000
ENTRIES = (Name.T, Name.TU, Name.FT, Name.DV, Name.V, Name.AS)  # in a Widget's order
# A small file can unpack to any size. The limit holds for the whole process.
pikepdf.settings.set_qpdf_limits(flate_max_memory=2 * MOST_BYTES)


def unpack(content: bytes, most: int) -> tuple[dict[int, bytes], list[Widget]]:
    """Files are by their character's number."""
    try:
        with pikepdf.open(BytesIO(content)) as pdf:
            files = dict(_files(pdf, most))
            return files, list(_widgets(pdf)) if files else []
    except pikepdf.PasswordError as error:
        raise Refusal("This PDF needs a password. Save a copy without one.") from error
    except (pikepdf.PikepdfError, UnicodeDecodeError) as error:
        raise Refusal("This PDF is damaged, and cannot be read.") from error


def _files(pdf: pikepdf.Pdf, most: int) -> Iterator[tuple[int, bytes]]:
    # Some viewers file attachments under keys of their own; the file name stays.
    named = [(ATTACHMENT.fullmatch(spec.filename), spec) for spec in pdf.attachments.values()]
    ours = [(int(match[1]), spec) for match, spec in named if match]
    if len(ours) > most:
        raise too_many(most)
    room = MOST_BYTES
    for number, spec in ours:
        content = spec.get_file().read_bytes()
        room -= len(content)
        if room < 0:
            raise Refusal(f"The characters in a PDF take at most {MOST_BYTES // 2**20} MB.")
        yield number, content


def _widgets(pdf: pikepdf.Pdf) -> Iterator[Widget]:
    room = MOST_LETTERS
    for count, found in enumerate(_annotations(pdf), 1):
        if count > MOST_FIELDS:
            raise Refusal(f"This PDF has more than {MOST_FIELDS:,} fields, which none of ours has.")
        if isinstance(found, Dictionary) and FIELD.search(_entry(found, Name.T)):
            widget = Widget(*(_entry(found, key) for key in ENTRIES))
            room -= sum(map(len, widget))
            if room < 0:
                raise Refusal(f"The fields of a PDF hold at most {MOST_LETTERS:,} characters.")
            yield widget


def _annotations(pdf: pikepdf.Pdf) -> Iterator[Object]:
    """Read from the pages, since not every viewer keeps the list of fields in step with them."""
    for page in pdf.pages:
        if isinstance(found := page.obj.get(Name.Annots), pikepdf.Array):
            yield from found


def _entry(widget: Object, key: Name) -> str:
    """A viewer may split a field into a widget and its parent."""
    value = widget.get(key)
    if value is None and isinstance(parent := widget.get(Name.Parent), Dictionary):
        value = parent.get(key)
    if isinstance(value, pikepdf.Stream):
        value = pikepdf.String(value.read_bytes())
    if isinstance(value, Name):  # a viewer's own word for “on” may be in any encoding
        return value.unparse().decode("latin-1")[1:]
    return "" if value is None else str(value)

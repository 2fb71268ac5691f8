"""Characters → PDF. Typst sets the pages; pikepdf adds the fields and the character files."""

from collections.abc import Iterable
from io import BytesIO
from itertools import islice
from pathlib import Path

import pikepdf
from django.conf import settings

from rules.errors import Refusal
from sheets.formats import character_file
from sheets.formats.limits import MOST_CHARACTERS
from sheets.formats.portable import Portable
from sheets.pdf import binding, contents, lettering, press
from sheets.pdf.blank import blank
from sheets.pdf.fields import TOO_MANY, Form, attachment_name
from sheets.pdf.front import Data
from sheets.pdf.options import Options
from sheets.pdf.widgets import Widgets

MAIN = Path(__file__).parent / "typst" / "main.typ"
NOTICE = (
    "Compatible with the Cypher System. Made with Effortless, an independent tool not affiliated "
    "with Monte Cook Games. Summaries are model-written; the Cypher System Reference Document "
    "prevails."
)


def write(characters: Iterable[Portable], options: Options, party: str = "") -> bytes:
    """Several characters, or a named party, come behind a roster."""
    if options.layout == "blank":
        form = Form(1)
        return _finish(_typeset("Character sheet", [{"sheet": blank(form)}], options), [form], [])
    cast = list(islice(characters, MOST_CHARACTERS + 1))
    if len(cast) > MOST_CHARACTERS:
        raise Refusal(TOO_MANY)
    forms = [Form(number) for number in range(1, len(cast) + 1)]
    sheets = [contents.of_sheet(one, form, options) for one, form in zip(cast, forms, strict=True)]
    parts = [{"sheet": sheet} for sheet in sheets]
    if party or len(cast) != 1:
        title = party or "The party"
        parts.insert(0, contents.of_roster(title, sheets))
    else:
        title = cast[0].sheet.name
    return _finish(_typeset(title, parts, options), forms, cast)


def _typeset(title: str, parts: list[Data], options: Options) -> pikepdf.Pdf:
    """One part at a time: Typst needs about 10 MB for each character of a document."""
    notice = f"{NOTICE} {settings.CONFIG.notice}".strip()
    shared = options.model_dump() | lettering.settable({"title": title, "notice": notice})

    def pages_of(part: Data, pages_before: int) -> pikepdf.Pdf:
        # Users' text travels as JSON and is never read as markup.
        data = contents.as_json(shared | part | {"pages-before": pages_before})
        foreign = bool(lettering.FOREIGN.search(data))
        return pikepdf.open(BytesIO(press.typeset(MAIN, {"data": data}, system_fonts=foreign)))

    whole = pages_of(parts[0], 0)
    for part in parts[1:]:
        with pages_of(part, len(whole.pages)) as more:
            binding.append(whole, more)
    return whole


def _finish(pdf: pikepdf.Pdf, forms: list[Form], cast: list[Portable]) -> bytes:
    out = BytesIO()
    with pdf:
        fields = {name: field for form in forms for name, field in form.fields.items()}
        Widgets(pdf).replace_links(fields)
        for number, character in enumerate(cast, 1):
            pdf.attachments[attachment_name(number)] = pikepdf.AttachedFileSpec(
                pdf,
                character_file.write([character]),
                description=f"{character.sheet.name}: an Effortless character file",
                filename=attachment_name(number),
                mime_type="application/json",
            )
        pdf.save(
            out, fix_metadata_version=False, object_stream_mode=pikepdf.ObjectStreamMode.generate
        )
    return out.getvalue()

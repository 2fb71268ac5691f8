"""Characters → PDF. What to print is gathered here, and handed to the press."""

from collections.abc import Iterable
from itertools import islice

from django.conf import settings

from sheets import press
from sheets.formats import character_file
from sheets.formats.limits import MOST_CHARACTERS
from sheets.formats.portable import Portable
from sheets.pdf import contents, lettering
from sheets.pdf.blank import blank
from sheets.pdf.fields import Form, too_many
from sheets.pdf.front import Data
from sheets.pdf.options import Options

NOTICE = (
    "Compatible with the Cypher System. Made with Effortless, an independent tool not affiliated "
    "with Monte Cook Games. Summaries are model-written; the Cypher System Reference Document "
    "prevails."
)


def write(characters: Iterable[Portable], options: Options, party: str = "") -> bytes:
    """Several characters, or a named party, come behind a roster."""
    if options.layout == "blank":
        form = Form(1)
        return _bind("Character sheet", [{"sheet": blank(form)}], options, [form], [])
    cast = list(islice(characters, MOST_CHARACTERS + 1))
    if len(cast) > MOST_CHARACTERS:
        raise too_many(MOST_CHARACTERS)
    forms = [Form(number) for number in range(1, len(cast) + 1)]
    sheets = [contents.of_sheet(one, form, options) for one, form in zip(cast, forms, strict=True)]
    parts = [{"sheet": sheet} for sheet in sheets]
    if party or len(cast) != 1:
        title = party or "The party"
        parts.insert(0, contents.of_roster(title, sheets))
    else:
        title = cast[0].sheet.name
    return _bind(title, parts, options, forms, cast)


def _bind(
    title: str, parts: list[Data], options: Options, forms: list[Form], cast: list[Portable]
) -> bytes:
    notice = f"{NOTICE} {settings.CONFIG.notice}".strip()
    shared = options.model_dump() | lettering.settable({"title": title, "notice": notice})
    parts = [shared | part for part in parts]
    pdf: bytes = press.run(
        "binding:bind",
        parts=parts,
        system_fonts=any(lettering.FOREIGN.search(contents.as_json(part)) for part in parts),
        fields={name: field for form in forms for name, field in form.fields.items()},
        files=[(one.sheet.name, character_file.write([one])) for one in cast],
    )
    return pdf

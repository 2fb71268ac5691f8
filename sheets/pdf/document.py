"""Characters → PDF. Typst sets the pages; pikepdf adds the fields and the character files."""

import json
import logging
from base64 import b64encode
from collections.abc import Iterable
from dataclasses import replace
from io import BytesIO
from itertools import islice
from pathlib import Path

import pikepdf
from django.conf import settings

from rules.errors import Refusal
from rules.play.state import PlayState
from rules.words import listing
from sheets.formats import character_file
from sheets.formats.portable import Portable
from sheets.pdf import lettering, press
from sheets.pdf.back import back
from sheets.pdf.blank import blank
from sheets.pdf.cards import cards
from sheets.pdf.fields import MOST_CHARACTERS, Form, attachment_name
from sheets.pdf.front import Data, front
from sheets.pdf.options import Options
from sheets.pdf.widgets import Widgets
from sheets.wording import reworded

MAIN = Path(__file__).parent / "typst" / "main.typ"
NOTICE = (
    "Compatible with the Cypher System. Made with Effortless, an independent tool not affiliated "
    "with Monte Cook Games. Summaries are model-written; the Cypher System Reference Document "
    "prevails."
)
PASSING_STATE = (
    *("spent", "special_damage", "wounds", "recoveries_used", "recovered"),
    *("states", "conditions", "companion_damage"),
)
# Parts of a sheet, by the names that a warning gives them.
PLACES = {"extra-pools": "Pools", "in-effect": "conditions", "shifts": "power shifts"}


def write(characters: Iterable[Portable], options: Options, party: str = "") -> bytes:
    """Several characters, or a named party, come behind a roster."""
    cast = list(islice(characters, MOST_CHARACTERS + 1))
    if len(cast) > MOST_CHARACTERS:
        raise Refusal(f"One PDF holds at most {MOST_CHARACTERS} characters.")
    if options.layout == "blank":
        form = Form(1)
        return _finish(_typeset("Character sheet", [blank(form)], options), [form], [])
    forms = [Form(number) for number in range(1, len(cast) + 1)]
    sheets = [_contents(one, form, options) for one, form in zip(cast, forms, strict=True)]
    for one, sheet in zip(cast, sheets, strict=True):
        sheet["warning"] = _warning(sheet)
        if sheet["warning"]:
            logging.getLogger(__name__).warning("%s: %s", sheet["name"], sheet["warning"])
        sheet["portrait"] = b64encode(one.portrait or b"").decode()
        if options.layout == "cards":
            sheet["cards"] = cards(sheet)
    roster = party or ("The party" if len(cast) != 1 else "")
    pages = _typeset(roster or cast[0].sheet.name, sheets, options, bool(roster))
    return _finish(pages, forms, cast)


def warning(character: Portable) -> str:
    """Says which of a character's text no font can print, if any."""
    return _warning(_contents(character, Form(1), Options()))


def _contents(character: Portable, form: Form, options: Options) -> Data:
    xp = character.play.xp
    if options.state == "fresh":
        rested = PlayState()
        play = character.play.model_copy(update={k: getattr(rested, k) for k in PASSING_STATE})
        character, xp = replace(character, play=play), 0
    sheet = reworded(character.sheet, character.catalog, character.wording)
    contents: Data = lettering.settable(
        front(sheet, form, xp) | back(sheet, form, character.catalog)
    )
    return contents


def _warning(parts: Data) -> str:
    missing = lettering.unprintable(_json(parts))
    if not missing:
        return ""
    places = [PLACES.get(key, key) for key, part in parts.items() if missing & set(_json(part))]
    first = min(missing)
    return (
        f"Some letters in the {listing(places)} print as boxes: the machine that made this PDF has "
        f"no font for them (such as U+{ord(first):04X}). The attached character file has them all."
    )


def _json(data: object) -> str:
    return json.dumps(data, ensure_ascii=False)


def _typeset(title: str, sheets: list[Data], options: Options, roster: bool = False) -> bytes:
    shared = lettering.settable(
        {"title": title, "notice": f"{NOTICE} {settings.CONFIG.notice}".strip()}
    )
    warning = _warning({"party's name": title}) if roster else ""
    data = _json(
        {**options.model_dump(), **shared, "roster": roster, "warning": warning, "sheets": sheets}
    )
    # Users' text travels as JSON and is never read as markup.
    return press.typeset(MAIN, {"data": data}, system_fonts=bool(lettering.FOREIGN.search(data)))


def _finish(pages: bytes, forms: list[Form], cast: list[Portable]) -> bytes:
    out = BytesIO()
    with pikepdf.open(BytesIO(pages)) as pdf:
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

"""All that is printed of a character or a roster, as plain data that is safe to set."""

import json
import logging
from base64 import b64encode
from dataclasses import replace

from rules.words import listing
from sheets.formats.portable import Portable
from sheets.pdf import lettering
from sheets.pdf.back import back
from sheets.pdf.cards import cards
from sheets.pdf.fields import Form
from sheets.pdf.front import Data, front
from sheets.pdf.options import Options
from sheets.wording import reworded

ON_THE_ROSTER = (
    *("name", "sentence", "pools", "tier", "effort", "armor", "xp-held"),
    *("skills", "cyphers", "artifacts"),
)
# Parts of a sheet, by the names that a warning gives them.
PLACES = {"extra-pools": "Pools", "in-effect": "conditions", "shifts": "power shifts"}


def of_sheet(character: Portable, form: Form, options: Options) -> Data:
    sheet = _words(character, form, options)
    sheet["warning"] = _warning(sheet)
    if sheet["warning"]:
        logging.getLogger(__name__).warning("%s: %s", sheet["name"], sheet["warning"])
    sheet["portrait"] = b64encode(character.portrait or b"").decode()
    if options.layout == "cards":
        sheet["cards"] = cards(sheet)
    return sheet


def of_roster(title: str, sheets: list[Data]) -> Data:
    return {
        "members": [{key: sheet[key] for key in ON_THE_ROSTER} for sheet in sheets],
        "warning": _warning({"party's name": title}),
    }


def warning(character: Portable) -> str:
    """Says which of a character's text no font can print, if any."""
    return _warning(_words(character, Form(1), Options()))


def as_json(data: object) -> str:
    return json.dumps(data, ensure_ascii=False)


def _words(character: Portable, form: Form, options: Options) -> Data:
    xp = character.play.xp
    if options.state == "fresh":
        character, xp = replace(character, play=character.play.rested()), 0
    sheet = reworded(character.standing, character.catalog, character.wording)
    words: Data = lettering.settable(front(sheet, form, xp) | back(sheet, form, character.catalog))
    return words


def _warning(parts: Data) -> str:
    missing = lettering.unprintable(as_json(parts))
    if not missing:
        return ""
    places = [PLACES.get(key, key) for key, part in parts.items() if missing & set(as_json(part))]
    first = min(missing)
    return (
        f"Some letters in the {listing(places)} print as boxes: the machine that made this PDF has "
        f"no font for them (such as U+{ord(first):04X}). The attached character file has them all."
    )

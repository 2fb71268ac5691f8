"""Updated content never changes a character silently. Looking costs no query and writes nothing."""

from hashlib import sha256

from django.conf import settings

from rules.sheet.model import Sheet
from rules.sheet.totals import Changes, Totals
from sheets.loading import sheet_of
from sheets.models import Character
from srd_data.loading import built_in


def _content(character: Character) -> str:
    """All that can change a sheet without a write to it. Homebrew cannot: it has its own copy."""
    rules = character.party.rules if character.party else character.rules
    return sha256(f"{built_in().fingerprint} {settings.VERSION} {rules}".encode()).hexdigest()[:16]


def unseen(character: Character) -> Changes:
    totals = Totals.model_validate_json(character.totals)
    if totals.content in ("", _content(character)):
        return totals.unseen
    return totals.changes(sheet_of(character))


def record(character: Character, sheet: Sheet, still_unseen: Changes) -> None:
    if character.finished:
        totals = Totals.of(sheet, _content(character), still_unseen)
        character.totals = totals.model_dump_json(exclude_defaults=True)

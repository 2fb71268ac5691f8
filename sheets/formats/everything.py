"""All that a person owns as one zip, and the characters back out of it."""

import json
import zlib
from collections.abc import Iterator
from io import BytesIO
from pathlib import PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from django.utils.text import slugify

from accounts.models import Person
from parties.models import Party
from rules.errors import Refusal
from rules.play.state import Notes
from sheets.formats import character_file, limits
from sheets.formats.exports import portable
from srd_data import pack_file

CHARACTERS, BIN = "characters", "bin"
README = """\
characters/  Your characters. Restore this zip on the import page, or drop any of these there.
bin/         Characters from your bin. Drop a file on the import page to bring one back.
parties/     The parties that you run: their settings and your GM notes.
homebrew/    The packs that you wrote. Each is imported on the homebrew page.
"""


def write(person: Person) -> bytes:
    out = BytesIO()
    with ZipFile(out, "w", ZIP_DEFLATED) as archive:
        for name, content in _files(person):
            archive.writestr(name, content)
    return out.getvalue()


def _files(person: Person) -> Iterator[tuple[str, bytes]]:
    yield "README.txt", README.encode()
    characters = person.characters.select_related("party").order_by("created", "id")
    for nth, character in enumerate(characters.iterator(), 1):
        name = _name(BIN if character.binned else CHARACTERS, nth, character.name)
        yield name, character_file.write([portable(character)])
    for nth, party in enumerate(person.parties_run.order_by("created", "id"), 1):
        document = json.dumps(_party(party), ensure_ascii=False, indent=2)
        yield _name("parties", nth, party.name), document.encode()
    for name, content in pack_file.files_of(person).items():
        yield f"homebrew/{name}", content


def _name(folder: str, nth: int, name: str) -> str:
    return f"{folder}/{nth}-{slugify(name, allow_unicode=True)[:60] or 'unnamed'}.json"


def _party(party: Party) -> dict[str, object]:
    """No invitations, and nothing of the players' but their characters' names."""
    members = dict(party.members.values_list("id", "name"))
    notes = ((note.about, Notes.model_validate_json(note.notes)) for note in party.notes.all())
    return {
        "party": party.name,
        "binned": party.binned,
        "players_see": party.players_see,
        "rules": party.house_rules.model_dump(mode="json"),
        "members": sorted(members.values()),
        "gm_notes": [
            {"about": members.get(about, "a former member") if about else "the party", "text": text}
            for about, note in notes
            for text in (note.text, *note.others)
            if text
        ],
    }


def character_files(content: bytes, most: int, largest: int) -> Iterator[tuple[str, bytes]]:
    """Each file is unpacked as it is asked for. `largest` is their size in all."""
    try:
        with ZipFile(BytesIO(content)) as archive:
            members = [member for member in archive.infolist() if _is_character(member.filename)]
            if not members:
                raise Refusal(f"This zip has no characters: they belong in “{CHARACTERS}/”.")
            if len(members) > most or sum(member.file_size for member in members) > largest:
                raise Refusal(
                    f"This zip holds too much: at most {largest // limits.MB} MB unpacked, and "
                    f"{most:,} characters, can be read this way."
                )
            if any(m.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for m in members):
                raise Refusal("This zip is compressed in an unusual way. Unpack it first.")
            for member in members:
                # Asking for the stated size, and no more, bounds what a lying header can unpack to.
                yield member.filename, archive.open(member).read(member.file_size)
    except (BadZipFile, RuntimeError, EOFError, ValueError, zlib.error) as error:
        raise Refusal("This zip is damaged, or needs a password.") from error


def _is_character(name: str) -> bool:
    """Also when the download has been unpacked and zipped again, inside a folder or on a Mac."""
    path = PurePosixPath(name)
    return path.parent.name == CHARACTERS and path.suffix == ".json" and path.name[:2] != "._"

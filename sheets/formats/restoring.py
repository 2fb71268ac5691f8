"""All the characters of a backup zip, saved a few at a time and with no preview."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from accounts.models import Person
from rules.errors import Refusal
from sheets import allowance, portraits
from sheets.formats import everything, imports, limits
from sheets.formats.character_file import OF_ONE_TABLE
from sheets.formats.portable import Portable
from sheets.models import Character
from sheets.writes import Write, dump, writing
from srd_data.loading import built_in

AT_A_TIME = 20  # so that other people's writes never wait long


@dataclass
class Restored:
    added: int = 0
    already_here: int = 0
    troubles: list[str] = field(default_factory=list)


def create(write: Write, one: Portable) -> Character:
    seat = write.create(one.build, one.play, one.rules, "Imported")
    # A draft that has no sentence yet goes back to the builder.
    seat.character.finished = one.build.copied_advances is not None or all(one.sheet.words)
    portraits.store(seat, one.portrait)
    return seat.character


def restore(person: Person, content: bytes) -> Restored:
    """What the person has already is skipped, so a second try adds only what the first missed."""
    restored, seen = Restored(), Counter[bytes]()
    files = everything.character_files(content, allowance.MOST_CHARACTERS, limits.LARGEST_BACKUP)
    characters = _readable(files, restored)
    try:
        while few := list(islice(characters, AT_A_TIME)):
            added = _add_missing(person, few, seen)
            restored.added += added
            restored.already_here += len(few) - added
    except Refusal as refusal:
        if not seen:
            raise
        restored.troubles.append(f"It stopped before the end. {refusal}")
    return restored


def _readable(files: Iterator[tuple[str, bytes]], restored: Restored) -> Iterator[Portable]:
    for file in files:
        try:
            yield from imports.read_each([file], built_in(), imports.read_text)
        except Refusal as refusal:
            restored.troubles.append(str(refusal))


def _add_missing(person: Person, few: list[Portable], seen: Counter[bytes]) -> int:
    """Identical characters are counted, so that twins come back as twins."""
    with writing(person) as write:
        namesakes = person.characters.filter(binned=False, name__in=[c.sheet.name for c in few])
        owned = Counter(_mark(*row) for row in namesakes.values_list("build", "play").iterator())
        for one in few:
            mark = _mark(dump(one.build), dump(one.play))
            seen[mark] += 1
            if seen[mark] > owned[mark]:
                create(write, one)
        return len(write.seats)


def _mark(build: str, play: str) -> bytes:
    kept = {key: value for key, value in json.loads(play).items() if key not in OF_ONE_TABLE}
    return hashlib.sha256(json.dumps([json.loads(build), kept], sort_keys=True).encode()).digest()

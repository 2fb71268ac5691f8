"""How many characters, parties and packs one person may make, and how fast."""

from accounts import throttle
from accounts.models import Person
from rules.errors import Refusal

MOST_CHARACTERS, MOST_PARTIES, MOST_PACKS = 2_000, 200, 50


def one_more_character(person: Person, unsaved: int) -> None:
    _lock(person)
    _allow(person, person.characters.count() + unsaved, MOST_CHARACTERS, "characters")


def one_more_party(person: Person) -> None:
    """Call it in the transaction that makes the party."""
    _lock(person)
    _allow(person, person.parties_run.count(), MOST_PARTIES, "parties")


def one_more_pack(person: Person) -> None:
    """Call it in the transaction that makes the pack."""
    _lock(person)
    _allow(person, person.packs.count(), MOST_PACKS, "packs")


def _lock(person: Person) -> None:
    Person.objects.select_for_update().get(pk=person.pk)


def _allow(person: Person, count: int, most: int, things: str) -> None:
    if count >= most:
        raise Refusal(
            f"One person can keep {most:,} {things}, counting those in the bin. "
            "Delete some for good to make room."
        )
    if person.address:  # the host's own commands have none
        throttle.CREATIONS.count(person.address)

"""How many characters and parties one person may make, and how fast."""

from accounts import throttle
from accounts.models import Person
from rules.errors import Refusal

MOST_CHARACTERS, MOST_PARTIES = 2_000, 200


def one_more_character(person: Person, unsaved: int) -> None:
    _lock(person)
    _allow(person, person.characters.count() + unsaved, MOST_CHARACTERS, "characters")


def one_more_party(person: Person) -> None:
    """Call it in the transaction that makes the party."""
    _lock(person)
    _allow(person, person.parties_run.count(), MOST_PARTIES, "parties")


def _lock(person: Person) -> None:
    Person.objects.select_for_update().get(pk=person.pk)


def _allow(person: Person, count: int, most: int, things: str) -> None:
    if count >= most:
        raise Refusal(
            f"One person can keep {most:,} {things}, counting those in the bin. "
            "Empty the bin to make room."
        )
    count_creation(person)


def count_creation(person: Person) -> None:
    if person.address:  # the host's own commands have none
        throttle.CREATIONS.count(person.address)

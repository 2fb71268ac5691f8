"""How many characters, parties and packs one person may make, and how fast."""

from accounts import throttle
from accounts.models import Person
from rules.errors import Refusal

MOST_CHARACTERS, MOST_PARTIES, MOST_PACKS = 2_000, 200, 50


def one_more_character(person: Person, unsaved: int) -> None:
    lock(person)
    _allow(person, person.characters.count() + unsaved, MOST_CHARACTERS, "characters")


def one_more_party(person: Person) -> None:
    """Call it in the transaction that makes the party."""
    lock(person)
    _allow(person, person.parties_run.count(), MOST_PARTIES, "parties")


def one_more_pack(person: Person) -> None:
    """Call it in the transaction that makes the pack."""
    lock(person)
    _allow(person, person.packs.count(), MOST_PACKS, "packs")


def lock(person: Person) -> None:
    if not Person.objects.select_for_update().filter(pk=person.pk).values_list("pk"):
        raise Refusal("You have just signed in, or been removed, elsewhere. Reload the page.")


def _allow(person: Person, count: int, most: int, things: str) -> None:
    if count >= most:
        raise Refusal(
            f"One person can keep {most:,} {things}, counting those in the bin. "
            "Delete some for good to make room."
        )
    if person.address:  # the host's own commands have none
        throttle.CREATIONS.count(person.address)

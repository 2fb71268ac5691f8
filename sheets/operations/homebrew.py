"""Taking the author's later edits to a character's homebrew."""

from rules.errors import Refusal
from rules.homebrew.copies import Copy, with_copies
from rules.homebrew.keeping import newer
from rules.sheet.derive import derive
from rules.words import listing
from sheets.loading import current_catalog
from sheets.operations.registry import play
from sheets.writes import NeedsConfirming, Seat


@play
def update_homebrew(seat: Seat) -> str:
    """Changes nothing unless it goes through."""
    current = current_catalog(seat.rules, seat.character)
    edited = newer(seat.build, current)
    if not edited:
        raise Refusal("This character's homebrew is already up to date.")
    copies = seat.build.homebrew | {entry.key: Copy.of(entry, current) for entry in edited}
    catalog = with_copies(current, copies)
    before = {problem.text for problem in seat.sheet.problems}
    after = derive(catalog, seat.build, seat.play, seat.rules).problems
    opened = [problem.text for problem in after if problem.text not in before]
    if opened and not seat.write.confirmed:
        raise NeedsConfirming(f"The new version leaves choices to make. {' '.join(opened[:3])}")
    seat.build.homebrew, seat.catalog = copies, catalog
    return f"Took the new version of {listing(entry.name for entry in edited)}"

"""A party's characters, each with its sheet."""

from typing import NamedTuple

from parties.models import Party
from rules.sheet.model import Sheet, Track
from sheets import access
from sheets.loading import sheet_of
from sheets.models import Character


class Member(NamedTuple):
    character: Character
    sheet: Sheet

    @property
    def id(self) -> str:
        return self.character.id

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def counted(self) -> bool:
        """Whether “everyone” includes them."""
        character, sheet = self.character, self.sheet
        here = character.finished and not (character.away or character.claimable)
        return here and sheet.track < Track.DEAD and not sheet.play.retired


def members_of(party: Party) -> list[Member]:
    return [Member(character, sheet_of(character)) for character in access.member_list(party)]

"""What the import page shows of a character, without the rest of its sheet."""

from typing import NamedTuple

from rules.sheet.model import Pool, Sheet
from rules.sheet.skills import attack_training
from rules.words import rank_name, signed
from sheets.formats.portable import Portable

MOST_LINES = 10


class Preview(NamedTuple):
    ticket: str  # the character file, signed so that unpacking it is safe
    ticked: bool
    name: str
    tier: int
    sentence: str
    pools: list[Pool]
    facts: tuple[str, ...]
    report: list[str]
    notices: list[str]
    problems: list[str]
    contents: dict[str, str]


def preview_of(character: Portable, ticket: str, ticked: bool) -> Preview:
    sheet = character.sheet
    facts = (
        f"Effort {sheet.effort.value}",
        f"Armor {sheet.armor.value}",
        f"Recovery 1d6{signed(sheet.recovery_bonus.value)}",
        f"{sheet.play.xp} XP",
        sheet.track.label,
    )
    return Preview(
        ticket=ticket,
        ticked=ticked,
        name=sheet.name,
        tier=sheet.tier,
        sentence=sheet.sentence,
        pools=list(sheet.pools.values()),
        facts=facts,
        report=character.report,
        notices=sheet.notices[:MOST_LINES],
        problems=[problem.text for problem in sheet.problems[:MOST_LINES]],
        contents={title: " · ".join(names) for title, names in _contents(sheet).items() if names},
    )


def _contents(sheet: Sheet) -> dict[str, list[str]]:
    ranks = [(skill.name, skill.rank) for skill in (*sheet.defenses, *sheet.skills)]
    ranks += attack_training(sheet.modifiers, sheet.rules).items()
    return {
        "Attacks": [a.name + ("" if a.harmless else f" ({a.damage.value})") for a in sheet.attacks],
        "Skills": [f"{name} ({rank_name(rank)})" for name, rank in ranks if rank],
        "Abilities": [ability.name for ability in (*sheet.abilities, *sheet.shifts)],
        "Cyphers": [c.name + (f" (level {c.level})" if c.level else "") for c in sheet.cyphers],
        "Gear": [item.name for item in (*sheet.artifacts, *sheet.gear)],
    }

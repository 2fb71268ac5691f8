"""What the readers of other tools' files share."""

import re
from collections.abc import Iterable
from random import Random
from typing import Any
from unicodedata import normalize

from pydantic import TypeAdapter, ValidationError

from rules import dice
from rules.build.story import LONGEST_NAME
from rules.content.catalog import Catalog
from rules.content.effects import Range
from rules.content.entries import Artifact, Cypher, Entry
from rules.errors import Refusal
from rules.paper import Paper, copy_in, names, rules_for
from rules.play.state import Item
from rules.words import slug
from sheets.formats.character_file import checked
from sheets.formats.portable import Portable
from sheets.forms import validated

RATINGS = {"inability": -1, "practiced": 0, "trained": 1, "specialized": 2}
RANGES: tuple[Range, ...] = ("very long", "long", "short", "immediate")
LONGEST_TEXT = 10_000
EDITION_2026 = (
    "This character is from the 2026 edition of Cypher ({sign}). That is a different game "
    "system, and Effortless plays by the 2019 rules."
)
WOUNDS = [
    re.compile(rf"\b{grade}\b[^\d\n]{{0,20}}\d+ ?/ ?\d+", re.IGNORECASE)
    for grade in ("minor", "moderate", "major")
]
FREELY_USE = re.compile(r"freely use .*(weapons?|armou?r)$", re.IGNORECASE)
WHOLE_NUMBER = TypeAdapter(int)


def refuse_2026(sign: str) -> Refusal:
    return Refusal(EDITION_2026.format(sign=sign))


def check_for_wounds(text: str) -> None:
    if "wound" in text.lower() and all(grade.search(text) for grade in WOUNDS):
        raise refuse_2026("it tracks minor, moderate and major wounds")


def number(text: str, what: str) -> int:
    try:
        return WHOLE_NUMBER.validate_python(text.replace("−", "-"))
    except ValidationError as error:
        raise Refusal(f"{what} must be a whole number, not “{text[:40]}”.") from error


def reach(text: str) -> Range | None:
    return next((word for word in RANGES if word in text.lower()), None)


class Transcript:
    """Gathers what a file says, in the shape of a Paper."""

    def __init__(self, catalog: Catalog, name: str) -> None:
        self.catalog = catalog
        self.report: list[str] = []
        self.fields: dict[str, Any] = {"name": self.label(name), "complete": True}
        if not name.strip():
            self.report.append("The file gives no name. You can add one under Edit choices.")
        self.skills: dict[str, int] = {}
        self.eased: dict[str, int] = {}
        self.abilities: list[dict[str, Any]] = []
        self.attacks: dict[str, dict[str, Any]] = {}
        self.items: list[Item] = []
        self.notes: list[str] = []
        self.rolled: list[str] = []

    def label(self, name: str) -> str:
        name = " ".join(normalize("NFC", name).split()) or "Unnamed"
        if len(name) > LONGEST_NAME:
            name = name[: LONGEST_NAME - 1] + "…"
            self.report.append(f"A long name was shortened to “{name}”.")
        return name

    def prose(self, name: str, text: str) -> str:
        if len(text) <= LONGEST_TEXT:
            return text
        self.report.append(f"The text of {name[:60]} was cut at {LONGEST_TEXT:,} characters.")
        return text[:LONGEST_TEXT]

    def rank(self, name: str, rating: str) -> int:
        if FREELY_USE.match(name):
            raise refuse_2026(f"it has the skill “{name[:60]}”")
        if rating.lower() == "expert":
            raise refuse_2026(f"“{name[:60]}” is rated Expert")
        if rating.lower() not in RATINGS:
            allowed = ", ".join(word.title() for word in RATINGS)
            raise Refusal(f"“{name[:60]}” is rated “{rating[:40]}”, not one of {allowed}.")
        return RATINGS[rating.lower()]

    def skill(self, name: str, rating: str, eased: int = 0) -> None:
        rank, name = self.rank(name, rating), self.label(name).lower()
        # Listed twice, training does not add up, but an inability still cancels a level.
        ranks = (0, rank, self.skills.get(name, 0))
        self.skills[name] = max(ranks) + min(ranks)
        if eased:
            self.eased[name] = eased

    def ability(self, name: str, text: str, cost: str | None) -> None:
        self.abilities.append(
            {"name": self.label(name), "text": self.prose(name, text), "cost": cost}
        )

    def attack(self, name: str, text: str, **figures: object) -> None:
        name = self.label(name)
        if slug(name) in self.attacks or not slug(name):
            name = f"{name[:110]} ({len(self.attacks) + 1})"
        self.attacks[slug(name)] = {"name": name, "text": self.prose(name, text), **figures}

    def item(self, name: str, text: str, entry: Entry | None, **figures: object) -> Item:
        """The file's own name and text, over the catalog's figures where it gives none."""
        id = f"item-{len(self.items)}"
        known = dict(Item.of(entry, id)) if entry else {}
        given = {key: value for key, value in figures.items() if value is not None}
        written = {"id": id, "name": self.label(name), "order": len(self.items)}
        if text:
            written["text"] = self.prose(name, text)
        try:
            self.items.append(validated(Item, known | given | written))
        except Refusal as refusal:
            raise Refusal(f"{written['name']}: {refusal}") from refusal
        return self.items[-1]

    def gear(self, name: str, text: str = "", **figures: object) -> Item:
        return self.item(name, text, names.equipment(self.catalog, name), **figures)

    def device(self, kind: str, name: str, text: str, level: str, **figures: object) -> Item:
        entry: Entry | None = self.catalog.named(Cypher if kind == "cypher" else Artifact, name)
        return self.item(name, text, entry, kind=kind, level=self.level(name, level), **figures)

    def level(self, name: str, written: str) -> int | None:
        level = "".join(written.lower().split())
        if re.fullmatch(r"[0-9]{1,3}(\.0+)?", level):
            return number(level, "A level")
        if re.fullmatch(r"[1-9]?d[1-9][0-9]?(\+[0-9]{1,2})?", level):
            # Seeded, so that the same file always gives the same character.
            rng = Random(f"{self.fields['name']} {name}")
            rolled = dice.roll(level if level[0] != "d" else f"1{level}", rng)
            self.rolled.append(f"{name[:60]} {rolled} (from {level})")
            return rolled
        if level:
            self.report.append(f"The level of {name}, “{written[:40]}”, was not understood.")
        return None

    def recovery(self, roll: str) -> None:
        plain = "".join(roll.lower().replace("−", "-").split())
        match = re.fullmatch(r"([0-9]{0,2}d[0-9]{1,3})((?:[+-][0-9]{1,3}){0,9})", plain)
        if match is None:
            raise Refusal(f"The recovery roll must be dice such as 1d6+2, not “{roll[:40]}”.")
        self.fields["recovery_bonus"] = sum(map(int, re.findall(r"[+-]\d+", match[2])))
        if match[1] not in ("1d6", "d6"):
            self.report.append(f"The recovery roll was {roll}. Its bonus is kept, on 1d6.")

    def note(self, heading: str, text: str) -> None:
        if text.strip():
            self.notes.append(f"{heading}\n{text}".strip())

    def tell(self, heading: str, things: Iterable[str]) -> None:
        if listed := "; ".join(things):
            self.report.append(f"{heading}: {listed}.")

    def character(self, label: str) -> Portable:
        lists = {
            "skills": self.skills,
            "eased": self.eased,
            "abilities": self.abilities,
            "attacks": list(self.attacks.values()),
            "items": self.items,
            "notes": "\n\n".join(self.notes),
        }
        paper = validated(Paper, self.fields | lists)
        rules = rules_for(self.catalog, paper)
        report: list[str] = []
        build, play = copy_in(self.catalog, paper, rules, label, report)
        own = (item.name for item in play.items.values() if not (item.entry or item.gone))
        self.tell("Things kept as your own", own)
        self.tell("Levels that were still dice, and have been rolled", self.rolled)
        return checked(Portable(build, play, rules, self.catalog, None, report + self.report))

"""What was typed or ticked on a PDF, applied to the character that it was printed from."""

import re
from typing import NamedTuple

from rules.build.story import LONGEST_NAME
from rules.content.entries import Cypher, Equipment
from rules.errors import Refusal
from rules.play import costs, things
from rules.play.experience import MOST_XP
from rules.play.state import LONGEST_NOTES, Item
from rules.sheet.derive import derive
from rules.sheet.model import Track
from rules.words import slug
from sheets.formats.portable import Portable
from sheets.pdf.fields import field_key

MOST_MONEY = 10**12
WHOLE_NUMBER = re.compile(r"\d{1,15}|\d{1,3}(,\d{3}){1,4}")


class Mark(NamedTuple):
    label: str
    printed: str
    now: str


def apply(character: Portable, marks: dict[str, Mark]) -> None:
    pencil = Pencil(character, marks)
    if not pencil.touched:
        return
    pencil.pools()
    pencil.track()
    pencil.recoveries()
    pencil.counts()
    pencil.devices()
    pencil.finds()
    pencil.notes()
    pencil.report_the_rest()


class Pencil:
    """Each method takes the marks that it understands out of `touched`."""

    def __init__(self, character: Portable, marks: dict[str, Mark]) -> None:
        self.marks = marks
        self.touched = {key: mark for key, mark in marks.items() if mark.now != mark.printed}
        self.catalog, self.play = character.catalog, character.play
        self.say = character.report.append
        self.sheet = derive(character.catalog, character.build, character.play, character.rules)

    def pools(self) -> None:
        for pool in self.sheet.pools.values():
            points = self._number(field_key("pool", pool.id), pool.current + pool.room)
            if points is not None:
                costs.shift(self.sheet, pool.id, points - pool.current)

    def track(self) -> None:
        ticks = self._row("track_")
        if ticks is None:
            return
        ticked = [step for step, on in zip(list(Track)[1:], ticks, strict=False) if on]
        step = max(ticked, default=Track.HALE)
        empty = sum(pool.maximum.value > 0 and not pool.current for pool in self.sheet.stats)
        self.play.special_damage = max(0, step - empty)
        if step < empty:
            self.say(
                f"The damage track says {step.label.lower()}, but with the Pools at 0 "
                f"it is {Track(empty).label.lower()}."
            )

    def recoveries(self) -> None:
        ticks = self._row("recovery_")
        if ticks is None:
            return
        self.play.recoveries_used = min(sum(ticks), len(self.sheet.recoveries))
        if ticks != sorted(ticks, reverse=True):
            self.say("Recovery rolls go in order, so the ticks were counted from the first.")

    def counts(self) -> None:
        if (xp := self._number("xp", MOST_XP)) is not None:
            self.play.xp = xp
        if (money := self._number("money", MOST_MONEY)) is not None:
            things.change_money(self.sheet, money - self.sheet.money)
        for companion in self.sheet.companions:
            health = self._number(field_key("companion", companion.id), companion.health)
            if health is not None:
                things.hurt_companion(self.sheet, companion.id, health - companion.current)

    def devices(self) -> None:
        for cypher in self.sheet.cyphers:
            if self.touched.pop(field_key("cypher", cypher.id), None) and cypher.quantity:
                things.remove(self.sheet, cypher.id, 1)
        for artifact in self.sheet.artifacts:
            if mark := self.touched.pop(field_key("artifact", artifact.id), None):
                things.find(self.sheet, artifact.id).depleted = bool(mark.now)

    def finds(self) -> None:
        for key, mark in list(self.touched.items()):
            if re.fullmatch(r"slot_\d+", key) and f"{key}_used" not in self.touched:
                self._gain(key, mark.now, Cypher)
            elif key.startswith("new-gear_"):
                self._gain(key, mark.now, Equipment)

    def notes(self) -> None:
        """Lines that the rules cannot read, such as a new skill, are kept as notes too."""
        for key, mark in list(self.touched.items()):
            if key.startswith(("notes_", "new-")):
                plain = key in ("notes_play", "notes_more")
                added = mark.now if plain else f"{mark.label}: {mark.now}"
                text = f"{self.play.notes.text}\n\n{added}" if self.play.notes.text else added
                if len(text) <= LONGEST_NOTES:
                    self.play.notes.text = text
                    del self.touched[key]
                    if not plain:
                        self.say(f"“{added}” went into the notes.")

    def report_the_rest(self) -> None:
        for key, mark in self.touched.items():
            if key.startswith(("step_", "arc_")) or key.endswith("_used"):
                what = "ticked" if mark.now else "unticked"
                self.say(f"“{mark.label}” is {what} on the PDF. That was not carried over.")
            elif mark.now:
                self.say(f"{mark.label}: “{mark.now}” could not be used, so nothing changed.")
            else:
                self.say(f"{mark.label} was cleared on the PDF, and stays {mark.printed}.")

    def _number(self, key: str, most: int) -> int | None:
        mark = self.touched.get(key)
        if mark is None or not WHOLE_NUMBER.fullmatch(mark.now):
            return None
        del self.touched[key]
        number = int(mark.now.replace(",", ""))
        if number > most:
            self.say(f"{mark.label}: {mark.now} is more than it can be, so it is {most}.")
        return min(number, most)

    def _row(self, prefix: str) -> list[bool] | None:
        """A row of ticks is read whole, if any of it was touched."""
        keys = [key for key in self.marks if key.startswith(prefix)]
        touched = [self.touched.pop(key, None) for key in keys]
        return [bool(self.marks[key].now) for key in keys] if any(touched) else None

    def _gain(self, key: str, name: str, model: type[Cypher | Equipment]) -> None:
        name = " ".join(name.split())
        if not 0 < len(name) <= LONGEST_NAME:
            return
        id = f"pdf-{slug(key)}"
        while id in self.play.items:
            id += "x"
        entry = self.catalog.named(model, name)
        kind = "cypher" if model is Cypher else "item"
        item = Item.of(entry, id) if entry else Item.typed(id, name, kind)
        try:
            things.add(self.sheet, item)
        except Refusal as refusal:
            self.say(str(refusal))
            return
        del self.touched[key]
        if model is Cypher:
            item.level = self._number(f"{key}_level", 999)

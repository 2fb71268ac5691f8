"""The form fields of a PDF, as the writer and the reader both name them."""

import re
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rules.errors import Refusal
from rules.words import slug

Kind = Literal["tick", "number", "line", "lines"]
TICKED = "Yes"
# Each begins with the character's place in the file, from 1.
ATTACHMENT = re.compile(r"character-(\d{1,3})\.json")
FIELD = re.compile(r"c(\d{1,3})_(.+)")


class Field(NamedTuple):
    kind: Kind
    label: str
    value: str = ""


class Widget(NamedTuple):
    """A field as a viewer has saved it."""

    name: str
    label: str
    kind: str
    printed: str
    value: str
    look: str


def too_many(most: int) -> Refusal:
    return Refusal(f"One PDF holds at most {most} characters.")


def attachment_name(number: int) -> str:
    return f"character-{number}.json"


def field_key(*parts: object) -> str:
    return "_".join(slug(str(part)) for part in parts)


@dataclass
class Form:
    """One character's fields. Each method returns the name by which a layout places one."""

    number: int
    fields: dict[str, Field] = field(default_factory=dict)

    def box(self, kind: Kind, label: str, *key: object, value: object = "") -> str:
        name = f"c{self.number}_{field_key(*key)}"
        self.fields[name] = Field(kind, label, str(value))
        return name

    def tick(self, label: str, *key: object, on: bool = False) -> str:
        return self.box("tick", label, *key, value=TICKED if on else "")

    def lines(self, label: str, count: int) -> list[str]:
        return [self.box("line", f"{label} {n}", label, n) for n in range(1, count + 1)]

"""The kinds of form control. Each reads its own part of a posted form into a draft.

templates/compendium/homebrew/controls.html draws them, by `widget`.
"""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, ClassVar
from zlib import crc32

from django.http import QueryDict

from rules.errors import Refusal
from rules.homebrew import limits
from rules.words import slug
from sheets.forms import clean


@dataclass
class Sent:
    """A posted form, and what its button asked for."""

    data: QueryDict
    find: Callable[[str, str], str]  # from a kind and a name to an id
    write: Callable[[str], str]  # makes an ability of that name, and returns its id
    effects: int = 0
    overwrote: bool = False  # an edit made in another window
    # What is typed beside an Add button that has not been pressed yet.
    pending: dict[str, str] = field(default_factory=dict)

    def text(self, path: str) -> str:
        return clean(self.data.get(path, ""))

    def members(self, path: str) -> list[tuple[str, str]]:
        """The path and value of each member of a list, once any is moved up or removed."""
        members = [(f"{path}.{n}", clean(value)) for n, value in enumerate(self.data.getlist(path))]
        for n in range(1, len(members)):
            if members[n][0] == self.data.get("up"):
                members[n - 1], members[n] = members[n], members[n - 1]
        return [member for member in members if member[0] != self.data.get("remove")]

    def addition(self, path: str) -> str:
        typed = self.text(f"{path}+")
        if "add" in self.data or self.data.get("write") == path:
            return typed
        self.pending[path] = typed
        return ""


@dataclass(kw_only=True)
class Control:
    widget: ClassVar[str]
    name: str = ""
    label: str = ""
    hint: str = ""
    required: bool = False
    rare: bool = False
    default: Any = None

    def read(self, sent: Sent, path: str, siblings: dict[str, Any]) -> Any:
        return sent.text(path)


@dataclass(kw_only=True)
class Text(Control):
    widget = "text"
    suggestions: str = ""  # the id of a datalist

    @property
    def longest(self) -> int:
        return limits.longest(self.name)


class Prose(Text):
    widget = "prose"


class ShortName(Control):
    """An id, which follows the name beside it unless one is typed."""

    widget = "short"

    def usual(self, siblings: dict[str, Any]) -> str:
        name = str(siblings.get("name", ""))
        return ascii_id(name) or (f"{crc32(name.encode()):x}" if name else "")

    def read(self, sent: Sent, path: str, siblings: dict[str, Any]) -> Any:
        name = sent.text(f"{path.rpartition('.')[0]}.name")
        return ascii_id(sent.text(path)) or self.usual({"name": name})


def ascii_id(name: str) -> str:
    return re.sub("[^a-z0-9]+", "-", slug(name))[:60].strip("-")


class Number(Control):
    widget = "number"

    def read(self, sent: Sent, path: str, siblings: dict[str, Any]) -> Any:
        text = sent.text(path)
        return int(text) if re.fullmatch(r"-?[0-9]{1,9}", text) else text


class Switch(Control):
    widget = "switch"

    def read(self, sent: Sent, path: str, siblings: dict[str, Any]) -> Any:
        return path in sent.data


@dataclass(kw_only=True)
class Select(Control):
    widget = "select"
    options: dict[str, str]


class Stat(Control):
    widget = "stat"


class Repeat(Select):
    def read(self, sent: Sent, path: str, siblings: dict[str, Any]) -> Any:
        text = sent.text(path)
        return int(text) if re.fullmatch("[0-9]{1,2}", text) else text == "true" or text


class Ticks(Select):
    widget = "ticks"

    def read(self, sent: Sent, path: str, siblings: dict[str, Any]) -> Any:
        return [value for _, value in sent.members(path)]


class Lines(Control):
    widget = "lines"
    between = "\n"

    def read(self, sent: Sent, path: str, siblings: dict[str, Any]) -> Any:
        return [text for part in sent.text(path).split(self.between) if (text := part.strip())]


class Words(Lines):
    widget = "words"
    between = ","


class Among(Select):
    """A set that the rules know, or the author's own list."""

    widget = "among"

    def read(self, sent: Sent, path: str, siblings: dict[str, Any]) -> Any:
        return sent.text(path) or Lines().read(sent, f"{path}.own", siblings)


class Kept(Control):
    """What only a pack file can say. It passes through the form untouched."""

    widget = "kept"

    def read(self, sent: Sent, path: str, siblings: dict[str, Any]) -> Any:
        try:
            return json.loads(sent.text(path) or "null")
        except (ValueError, RecursionError) as error:
            raise Refusal("That form is damaged. Reload the page.") from error


@dataclass(kw_only=True)
class Abilities(Control):
    widget = "abilities"
    single: bool = False

    def read(self, sent: Sent, path: str, siblings: dict[str, Any]) -> Any:
        ids = [id for _, id in sent.members(path)]
        name = sent.addition(path)
        if sent.data.get("write") == path:
            ids.append(sent.write(name))
        elif name:
            ids.append(sent.find(siblings.get("grant", "ability"), name))
        elif suggested := sent.text(f"{path}!"):
            ids.append(suggested)
        return "".join(ids[-1:]) if self.single else list(dict.fromkeys(ids))


@dataclass(kw_only=True)
class Group(Control):
    widget = "group"
    controls: list[Control] = field(default_factory=list)

    def uses_rare(self, values: dict[str, Any]) -> bool:
        """Whether anything under “More” has been set."""
        return any(
            control.rare and not control.required and values.get(control.name) not in (None, [])
            for control in self.controls
        )

    def read(self, sent: Sent, path: str, siblings: dict[str, Any]) -> Any:
        if path.count(".") >= limits.DEEPEST:
            raise Refusal("These effects are nested too deeply.")
        fields: dict[str, Any] = {}
        for control in self.controls:
            value = control.read(sent, f"{path}.{control.name}", fields)
            if control.required or value not in ("", [], None, control.default):
                fields[control.name] = value
        return fields


class Pair(Group):
    widget = "pair"

    def read(self, sent: Sent, path: str, siblings: dict[str, Any]) -> Any:
        return list(super().read(sent, path, siblings).values())


@dataclass(kw_only=True)
class Tiers(Control):
    widget = "tiers"
    tier: Control

    def read(self, sent: Sent, path: str, siblings: dict[str, Any]) -> Any:
        return [self.tier.read(sent, f"{path}.{index}", {}) for index in range(6)]


@dataclass(kw_only=True)
class Many(Control):
    """A list that grows by its Add button. Effects are such a list, of many forms."""

    widget = "many"
    forms: dict[str, Group]
    starter: Callable[[str, int], Any]

    def form_of(self, member: Any) -> str:
        return next(tag for tag in self.forms if len(self.forms) == 1 or tag in member)

    def read(self, sent: Sent, path: str, siblings: dict[str, Any]) -> Any:
        posted = sent.members(path)
        added = sent.addition(path) if len(self.forms) > 1 else ""
        if len(self.forms) == 1 and sent.data.get("add") == path:
            added = next(iter(self.forms))
        if not {tag for _, tag in posted} | {added} <= {"", *self.forms}:
            raise Refusal("That form is damaged. Reload the page.")
        if len(self.forms) > 1:
            sent.effects += len(posted) + bool(added)
        members = [self.forms[tag].read(sent, place, {}) for place, tag in posted if tag]
        return [*members, self.starter(added, path.count(".then"))] if added else members

"""Cuts the document into passages, each of which describes one named thing."""

import re
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, replace
from itertools import takewhile

from rules.build.record import TOP_TIER
from srd_data.official.lines import Line, key

LONGEST_PASSAGE = 150  # lines; a cypher with a table of 100 rows fits
TRAITS = re.compile(r"you gain the following characteristics|initial link to the starting", re.I)
POINTS = re.compile(r"\b(Might|Speed|Intellect)\b.* points?\b", re.I)
INTRUSIONS = ("intrusion", "intrusions")
FOCUS_LABELS = (*INTRUSIONS, "ability choice", "swap option", "suggestion")
DEVICE_LABELS = ("level", "form", "effect")


@dataclass(frozen=True)
class Passage:
    name: str
    text: str
    lines: range
    company: int = 0  # how many abilities stand in one list with it


def _passage(name: str, start: int, body: Sequence[Line]) -> Passage:
    text = "\n".join(line.text for line in body).strip()
    return Passage(name, text, range(start, start + len(body)))


class Document:
    """It is given the keys of the catalog's names, since a name alone looks like any heading."""

    def __init__(
        self, lines: Sequence[Line], abilities: Set[str], descriptors: Set[str], foci: Set[str]
    ) -> None:
        self.lines = lines
        self._abilities, self._descriptors, self._foci = abilities, descriptors, foci

    def _after(self, start: int) -> Sequence[Line]:
        return self.lines[start + 1 : start + LONGEST_PASSAGE]

    def _up_to_a_device(self, start: int) -> Iterator[Line]:
        for at, line in enumerate(self._after(start), start + 1):
            if self._heads_device(at):
                return
            yield line

    def _prose_after(self, start: int) -> Iterator[Line]:
        """Up to the next heading. The short lines of a list that a colon opens are not one."""
        listing = self.lines[start].text.endswith(":")
        for line in self._up_to_a_device(start):
            if line.is_heading and (line.text.isupper() or not listing):
                return
            listing = line.text.endswith(":") or (listing and line.is_heading)
            yield line

    def _heads_device(self, at: int) -> bool:
        line, below = self.lines[at], self.lines[at + 1 : at + 3]
        return (
            line.is_short
            and not (line.label or line.text.endswith("."))
            and any(other.label.casefold() in DEVICE_LABELS for other in below)
            and bool(below[0].label)
        )

    def devices(self) -> Iterator[Passage]:
        """Cyphers and artifacts: a name above its level, form and effect."""
        for at, line in enumerate(self.lines):
            if self._heads_device(at):
                yield _passage(line.text, at + 1, self._device(at))
            elif line.cost == "artifact":  # one that a creature owns
                yield _passage(line.label, at, [Line(line.rest)])

    def _device(self, start: int) -> list[Line]:
        body = list(self._prose_after(start))
        rest = list(self._up_to_a_device(start))[len(body) :]
        # A table's title looks like a heading, but an artifact goes on to its depletion.
        if len(rest) > 1 and rest[1].is_row and not any(ln.labelled("depletion") for ln in body):
            for nth, line in enumerate(rest):
                if line.labelled("depletion"):
                    return body + rest[: nth + 1]
        return body

    def descriptors(self) -> Iterator[Passage]:
        for at, line in enumerate(self.lines):
            if key(line.text) in self._descriptors:
                prose = self._prose_after(at)
                body = list(takewhile(lambda ln: key(ln.text) not in self._descriptors, prose))
                if any(TRAITS.search(other.text) for other in body):
                    yield _passage(line.text, at + 1, body)

    def foci(self) -> Iterator[Passage]:
        for at, line in enumerate(self.lines):
            if key(line.text) in self._foci and (body := self._focus(at)):
                yield _passage(line.text, at + 1, body)

    def _focus(self, start: int) -> list[Line]:
        """Its tiers hold short lines, so only a heading after the last of them ends it."""
        body: list[Line] = []
        tier, closed = 0, False
        for line in self._after(start):
            name = key(line.text)
            if name in self._foci or 0 < line.tier < tier:
                break
            if line.is_heading and not line.tier:
                listed = not closed and name in self._abilities
                if not body or (tier == TOP_TIER and not listed):
                    break
            tier = line.tier or tier
            closed = closed or (tier == TOP_TIER and line.labelled(*INTRUSIONS))
            body.append(line)
        return body if tier == TOP_TIER else []

    def abilities(self) -> Iterator[Passage]:
        """`Name (cost): text`, and the lines that follow. Unknown names are found too."""
        lists: list[list[Passage]] = []
        for passage in self._each_ability():
            # The alphabetical list has a heading for each letter.
            if not lists or passage.lines.start > lists[-1][-1].lines.stop + 1:
                lists.append([])
            lists[-1].append(passage)
        return (replace(one, company=len(together)) for together in lists for one in together)

    def _each_ability(self) -> Iterator[Passage]:
        traits = {at for descriptor in self.descriptors() for at in descriptor.lines}
        end = -1
        for at, line in enumerate(self.lines):
            if line.labelled("swap option"):
                line = Line.of(line.rest)
            if at < end or not line.label:
                continue
            in_list = at == end or self._follows_a_tier(at)
            if key(line.label) not in self._abilities and (
                at in traits or not _is_new_ability(line, in_list)
            ):
                continue
            more = [] if at in traits else self._rest_of_ability(at, line)
            # A creature's attack or a descriptor's trait can share an ability's name.
            if line.cost or in_list or any(part.names_action for part in (line, *more)):
                end = at + 1 + len(more)
                yield _passage(line.label, at, [Line(line.rest), *more])

    def _rest_of_ability(self, start: int, first: Line) -> list[Line]:
        more, finished = [], first.names_action
        for line in self._prose_after(start):
            known = key(line.label) in self._abilities
            if known or line.tier or line.labelled(*FOCUS_LABELS):
                break
            if _is_new_ability(line, finished):
                break
            more.append(line)
            finished = finished or line.names_action
        return more

    def _follows_a_tier(self, at: int) -> bool:
        """Or follows the bare name of an ability, as a focus lists them."""
        before = self.lines[max(at - 1, 0)]
        heading = before.tier and not before.rest
        return bool(heading or before.labelled("choice") or key(before.text) in self._abilities)


def _is_new_ability(line: Line, expected: bool) -> bool:
    """Until one ability has named its action, a label without a cost is one of its options."""
    if not line.label[:1].isalpha() or line.tier or line.labelled(*FOCUS_LABELS):
        return False
    return bool(POINTS.search(line.cost)) or (expected and line.names_action)

"""What each line of the document is. It has no styles, so only the words can tell."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

CELLS = " | "  # between those of a table's row
LONGEST_HEADING = 10  # words
LABEL = re.compile(r"(?P<name>[^:.()|]{2,50}?) ?(?:\((?P<cost>[^:]{1,90})\))? ?:(?P<rest>.*)")
TIERS = (*"123456", "one", "two", "three", "four", "five", "six")
TIER = re.compile(rf"tier ({'|'.join(TIERS)})( ?:|$| (?-i:[A-Z]))", re.I | re.A)
CLOSED = re.compile(r"[.!?:][)”\"’']*$")
NUMBERED = re.compile(r"[\d•+]")
# Nearly every ability ends by saying what it takes to use.
ACTION = re.compile(r"(^|[.!?)”\"] ?)(Enabler|Action)\b|\bto (initiate|prepare|activate|create)\b")
# Sometimes a heading has run into the line below it.
RUN_IN = re.compile(r"^([^:.\n]{3,50}) (?=Level: \d)", re.M)


def key(name: str) -> str:
    """The same however a name is cased, spaced or punctuated."""
    return re.sub(r"[\W\d_]", "", name.casefold())


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    label: str = ""  # what stands before a colon near the start, without any cost
    cost: str = ""
    rest: str = ""

    @classmethod
    def of(cls, text: str) -> "Line":
        found = LABEL.match(text)
        if found is None:
            return cls(text)
        return cls(text, found["name"], found["cost"] or "", found["rest"].strip())

    @property
    def is_heading(self) -> bool:
        return _is_heading(self.text)

    @property
    def is_row(self) -> bool:
        return CELLS in self.text

    @property
    def is_short(self) -> bool:
        return _is_short(self.text)

    @property
    def tier(self) -> int:
        """Of a line that opens one of a focus's tiers, otherwise 0."""
        found = TIER.match(self.text)
        return TIERS.index(found[1].lower()) % 6 + 1 if found else 0

    @property
    def names_action(self) -> bool:
        return bool(ACTION.search(self.rest or self.text))

    def labelled(self, *endings: str) -> bool:
        return self.label.casefold().endswith(endings)


def _is_short(text: str) -> bool:
    return text.count(" ") < LONGEST_HEADING and CELLS not in text


def _is_heading(text: str) -> bool:
    if not _is_short(text) or CLOSED.search(text) or NUMBERED.match(text):
        return False
    titled = text.isupper() or text.casefold().startswith("optional rule")
    return titled or not (": " in text or ". " in text)


def lines_of(paragraphs: Iterable[str]) -> list[Line]:
    """Sentences that the layout broke are mended."""
    texts: list[list[str]] = []
    for paragraph in paragraphs:
        broken = RUN_IN.sub(r"\1\n", paragraph.replace("\u200b", "")).split("\n")
        parts = filter(None, (" ".join(part.split()) for part in broken))
        for nth, text in enumerate(parts):
            if texts and _continues(texts[-1], text, same_paragraph=nth > 0):
                texts[-1].append(text)
            else:
                texts.append([text])
    return [Line.of(" ".join(parts)) for parts in texts]


def _continues(parts: list[str], text: str, same_paragraph: bool) -> bool:
    before = parts[-1]
    if CLOSED.search(before) or CELLS in before or CELLS in text:
        return False
    if len(parts) == 1 and _is_heading(before):
        return text[0].islower() and before.split()[-1].islower()
    return text[0].islower() or (same_paragraph and not LABEL.match(text))

"""An imported text as a page lays it out."""

from itertools import groupby

from srd_data.official.lines import CELLS, Line
from srd_data.official.store import texts_for

LONGEST_LEAD = 6  # words

# Rows of cells for a table, or else paragraphs: a lead-in to set in bold, and the rest.
Block = tuple[bool, list[list[str]]]


def blocks_for(key: str) -> list[Block]:
    lines = map(Line.of, texts_for([key]).get(key, "").splitlines())
    return [
        (is_table, [line.text.split(CELLS) if is_table else _led(line) for line in group])
        for is_table, group in groupby(lines, lambda line: line.is_row)
    ]


def _led(line: Line) -> list[str]:
    if line.tier and not line.rest:
        return [line.text, ""]
    if not line.label or len(line.label.split()) > LONGEST_LEAD:
        return ["", line.text]
    lead, colon, rest = line.text.partition(":")
    return [lead + colon, rest]

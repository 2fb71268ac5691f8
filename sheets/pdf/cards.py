"""Abilities, cyphers and artifacts, cut to the size of a playing card."""

import textwrap
from collections.abc import Iterator

from sheets.pdf.front import Data, joined

# What a card holds in small but readable type.
LETTERS_A_LINE, LINES_A_CARD = 44, 19


def cards(character: Data) -> list[Data]:
    return [
        {**card, "text": text, "part": f"{n} of {len(texts)}" if len(texts) > 1 else ""}
        for card in _whole_cards(character)
        for texts in [_split(card["text"])]
        for n, text in enumerate(texts, 1)
    ]


def _whole_cards(character: Data) -> Iterator[Data]:
    for kind, key in (("Ability", "abilities"), ("Power shift", "shifts")):
        for ability in character[key]:
            chosen = f"\nChosen: {ability['picks']}." if ability["picks"] else ""
            yield {**ability, "kind": kind, "text": ability["text"] + chosen}
    for kind, key in (("Cypher", "cyphers"), ("Artifact", "artifacts")):
        for item in character[key]:
            about = joined(item.get("about"), kind == "Cypher" and "One use")
            yield {
                **item,
                "kind": kind,
                "stat": "",
                "cost": f"Level {item['level']}",
                "about": about,
            }


def _split(text: str) -> list[str]:
    """A long text goes on to further cards."""
    lines = [
        line
        for paragraph in text.splitlines()
        for line in (*textwrap.wrap(paragraph, LETTERS_A_LINE, drop_whitespace=False), "\n")
    ]
    texts, used = [""], 0
    for line in lines:
        used += line != "\n"
        if used > LINES_A_CARD:
            texts.append("")
            used = 1
        texts[-1] += line
    return [text.strip() for text in texts]

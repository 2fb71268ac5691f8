"""Foundry's HTML to plain text, and back. No markup from a file is ever kept."""

import re
from collections.abc import Mapping
from html import escape

BLOCKS = {"p", "div", "br", "li", "tr", "blockquote", "section", "hr", "pre", "dt", "dd"}
BLOCKS |= {f"h{level}" for level in range(1, 7)}
UNSEEN = {"script", "style", "template", "iframe", "object", "svg", "noscript", "title"}
# @UUID[…]{label}, and [[/r 1d20 # remark]]{label}
LINK = re.compile(r"@\w{1,30}\[[^\[\]]{0,300}\](?:\{([^{}]{0,300})\})?")
ROLL = re.compile(r"\[\[(?:/\w+ )?([^\[\]#]{0,100})(?:#[^\[\]]{0,200})?\]\](?:\{([^{}]{0,300})\})?")


class _Words:
    """Receives the parser's events, and keeps what a player would see."""

    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.hidden = 0  # how deep inside something unseen

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        classes = attributes.get("class", "").split()
        if self.hidden or tag in UNSEEN or ("secret" in classes and "revealed" not in classes):
            self.hidden += 1
        elif tag in BLOCKS:
            self.pieces.append("\n• " if tag == "li" else "\n")
        elif tag in ("td", "th"):
            self.pieces.append(" | ")

    def end(self, tag: str) -> None:
        if self.hidden:
            self.hidden -= 1
        elif tag in BLOCKS:
            self.pieces.append("\n")

    def data(self, text: str) -> None:
        if not self.hidden:
            self.pieces.append(text.replace("\n", " "))

    def close(self) -> str:
        return "".join(self.pieces)


def plain(html: str) -> str:
    from lxml import etree  # large, and seldom needed

    parser = etree.HTMLParser(target=_Words(), encoding="utf-8")  # type: ignore[arg-type]
    text = str(etree.fromstring(f"<body>{html}".encode(), parser))
    text = LINK.sub(lambda link: link[1] or "", text)
    text = ROLL.sub(lambda roll: roll[2] or roll[1].strip(), text)
    lines = (" ".join(line.split()).removeprefix("| ") for line in text.split("\n"))
    return "\n".join(filter(None, lines)).replace("•\n", "• ")


def paragraphs(*texts: str) -> str:
    lines = (line for text in texts for line in text.splitlines())
    return "".join(f"<p>{escape(line)}</p>" for line in lines if line.strip())

"""The paragraphs of a .docx, as plain text."""

import zlib
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from lxml import etree

from rules.errors import Refusal
from srd_data.official.lines import CELLS

# The 2025 release is 3 MB, and unpacks to 31 MB in 730,000 elements.
MOST_BYTES = 100 * 2**20
MOST_ELEMENTS = 3_000_000

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
PARAGRAPH, RUN, TEXT, ROW = (W + name for name in ("p", "r", "t", "tr"))
SIGNS = {W + "br": "\n", W + "cr": "\n", W + "tab": " ", W + "noBreakHyphen": "-"}
# A text box floats outside the flow, and moved text is also present where it went.
SKIPPED = {W + "txbxContent", W + "moveFrom", W + "del"}


def read_paragraphs(path: Path) -> list[str]:
    """A table's row is one paragraph. A line break inside a paragraph is a newline."""
    collector = _Collector()
    # The stubs ask a target for every optional method, and for bytes, which lxml never sends.
    parser = etree.XMLParser(target=collector, resolve_entities=False)  # type: ignore[arg-type]
    try:
        if path.stat().st_size > MOST_BYTES:
            raise _too_large()
        with ZipFile(path) as archive:
            # Reading stops at the declared size, so a false one gains nothing.
            part = archive.getinfo("word/document.xml")
            if part.file_size > MOST_BYTES:
                raise _too_large()
            with archive.open(part) as xml:
                while chunk := xml.read(2**16):
                    parser.feed(chunk)
        parser.close()
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror or error}.") from error
    except (BadZipFile, KeyError, EOFError, RuntimeError, zlib.error, etree.LxmlError) as error:
        raise Refusal(f"{path.name} is not a Word document (.docx), or is damaged.") from error
    return collector.paragraphs


def _too_large() -> Refusal:
    return Refusal(
        "That file is far larger than the reference document. The limits are "
        f"{MOST_BYTES // 2**20} MB unpacked and {MOST_ELEMENTS:,} XML elements."
    )


class _Collector:
    """Takes the parser's events, so that no tree is ever built."""

    def __init__(self) -> None:
        self.paragraphs: list[str] = []
        self._open = [""]
        self._pieces: list[str] = []
        self._cells: list[str] = []
        self._elements = self._rows = self._skipping = 0

    def doctype(self, *declaration: str | None) -> None:
        raise Refusal("That file declares an XML document type, which no Word document does.")

    def start(self, tag: str, attributes: object) -> None:
        self._elements += 1
        if self._elements > MOST_ELEMENTS:
            raise _too_large()
        if tag in SKIPPED:
            self._skipping += 1
        elif tag == ROW:
            self._rows += 1
        elif tag in SIGNS and self._open[-1] == RUN:
            self._add(SIGNS[tag])
        self._open.append(tag)

    def data(self, text: str) -> None:
        if self._open[-1] == TEXT:
            self._add(text)

    def end(self, tag: str) -> None:
        self._open.pop()
        if tag in SKIPPED:
            self._skipping -= 1
        elif tag == PARAGRAPH and not self._skipping:
            if text := "".join(self._pieces).strip():
                (self._cells if self._rows else self.paragraphs).append(text)
            self._pieces = []
        elif tag == ROW:
            self._rows -= 1
            if self._cells and not self._rows:
                self.paragraphs.append(" ".join(CELLS.join(self._cells).split()))
                self._cells = []

    def close(self) -> None:
        """The parser requires it."""

    def _add(self, text: str) -> None:
        if not self._skipping:
            self._pieces.append(text)

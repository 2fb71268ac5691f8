"""Typst, with all that can be kept from one document to the next."""

import json
from functools import cache
from io import BytesIO
from pathlib import Path

import pikepdf
import typst

SOURCES = Path(__file__).parents[1] / "pdf" / "typst"
# Typst's cache keeps whatever the last ten documents used, and has no setting. With two empty
# documents after each real one it keeps three or four, and is smaller and quicker to sweep.
EMPTY_DOCUMENTS = 2
_unswept: list[typst.Compiler] = []


def typeset(source: str, inputs: dict[str, str], system_fonts: bool, tags: bool) -> pikepdf.Pdf:
    sweep()
    compiler = _compiler(system_fonts)
    _unswept.extend([compiler] * EMPTY_DOCUMENTS)
    pdf = compiler.compile(_call(source, inputs), pdf_tags=tags)
    assert isinstance(pdf, bytes)
    return pikepdf.open(BytesIO(pdf))


def sweep() -> None:
    """Best done when nobody is waiting."""
    while _unswept:
        _unswept.pop().compile(b"", format="svg")


@cache
def _compiler(system_fonts: bool) -> typst.Compiler:
    """One that is kept has the layouts already parsed. The machine's fonts are slow to find."""
    return typst.Compiler(root=SOURCES, font_paths=typst.Fonts(include_system_fonts=system_fonts))


def _call(source: str, inputs: dict[str, str]) -> bytes:
    """A document that calls the source's `main` with the inputs.

    New `sys.inputs` would void Typst's cache of all that sheets have in common. JSON is printable
    ASCII, so quoting it again escapes only backslashes and quotes, just as a Typst string does.
    """
    quoted = json.dumps(json.dumps(inputs))
    return f'#import "{source}": main\n#main(json(bytes({quoted})))'.encode()

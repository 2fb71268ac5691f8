"""Typst keeps what it worked out for its last ten documents, which comes to 100 MB or more."""

from threading import Timer

import typst

from sheets.pdf.lettering import fonts

DOCUMENTS_KEPT = 10
QUIET_SECONDS = 1
_timer: Timer | None = None


def release_when_quiet() -> None:
    """That memory makes a run of downloads faster, so it is given up only after the last."""
    global _timer
    if _timer:
        _timer.cancel()
    _timer = timer = Timer(QUIET_SECONDS, _release)
    timer.start()


def _release() -> None:
    # There is no call to clear the cache; empty documents push the real ones out.
    for _ in range(DOCUMENTS_KEPT + 1):
        typst.compile(b"", font_paths=fonts(False), format="svg")

"""Typst, in a process of its own: this file, run as a script.

Typst never gives memory back, so the process ends when it has been idle. It sets one document at
a time, which bounds the memory of many downloads at once. It ends when its input closes, so unlike
a process pool's worker it cannot outlive a killed server.
"""

import json
import pickle
import signal
import subprocess
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from threading import Lock, Timer

IDLE_SECONDS = 120
# Typst's cache keeps whatever the last ten documents used, and has no setting. With two empty
# documents after each real one it keeps three or four, and is smaller and quicker to sweep.
EMPTY_DOCUMENTS = 2
_lock = Lock()
_process: subprocess.Popen[bytes] | None = None
_idle: Timer | None = None


def typeset(source: Path, inputs: dict[str, str], system_fonts: bool, tags: bool = True) -> bytes:
    global _process, _idle
    with _lock:
        if _idle:
            _idle.cancel()
        if _process is None or _process.poll() is not None:
            command = [sys.executable, "-P", __file__]
            _process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert _process.stdin and _process.stdout
        pickle.dump((source, inputs, system_fonts, tags), _process.stdin)
        _process.stdin.flush()
        pdf: bytes | str = pickle.load(_process.stdout)
        _idle = Timer(IDLE_SECONDS, _stop)
        _idle.daemon = True
        _idle.start()
    if isinstance(pdf, str):
        raise RuntimeError(f"Typst failed: {pdf}")
    return pdf


def _stop() -> None:
    with _lock:
        if _process and _process.poll() is None:
            _process.communicate()


def _call(source: Path, inputs: dict[str, str]) -> bytes:
    """A document that calls the source's `main` with the inputs.

    New `sys.inputs` would void Typst's cache of all that sheets have in common. JSON is printable
    ASCII, so quoting it again escapes only backslashes and quotes, just as a Typst string does.
    """
    quoted = json.dumps(json.dumps(inputs))
    return f'#import "{source.name}": main\n#main(json(bytes({quoted})))'.encode()


def _work() -> None:
    import typst

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server, which then lets go
    # The machine's fonts are slow to find, so they are loaded only for text that needs them.
    fonts = cache(lambda system: typst.Fonts(include_system_fonts=system))
    # A compiler that is kept has the layouts already parsed.
    compiler = cache(lambda root, system: typst.Compiler(root=root, font_paths=fonts(system)))
    with suppress(EOFError, BrokenPipeError):
        while True:
            source, inputs, system_fonts, tags = pickle.load(sys.stdin.buffer)
            typesetter = compiler(source.parent, system_fonts)
            try:
                pdf: object = typesetter.compile(_call(source, inputs), pdf_tags=tags)
            except typst.TypstError as error:
                pdf = str(error)
            pickle.dump(pdf, sys.stdout.buffer)
            sys.stdout.flush()
            for _ in range(EMPTY_DOCUMENTS):
                typesetter.compile(b"", format="svg")


if __name__ == "__main__":
    _work()

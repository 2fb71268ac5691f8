"""Takes jobs from the input, and answers each with its result or its error."""

import pickle
import signal
import sys
from contextlib import suppress
from pkgutil import resolve_name

from rules.errors import Refusal
from sheets.press import typesetting


def _answer(job: str, arguments: dict[str, object]) -> object:
    try:
        return resolve_name(job)(**arguments)
    except Refusal as refusal:
        return refusal
    except Exception as error:  # by name, or reading it would load its library in the server
        return RuntimeError(f"{job} failed with {type(error).__name__}: {error}")


def work() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server, which then lets go
    with suppress(EOFError, BrokenPipeError):
        while True:
            pickle.dump(_answer(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
            sys.stdout.flush()
            typesetting.sweep()

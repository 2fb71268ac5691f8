"""Typst, pikepdf and Pillow, in a process of their own. The other modules here load only there.

They keep the memory that they use, so the process ends when it has been idle. It does one job at
a time, which bounds the memory of many downloads at once. It ends when its input closes, so unlike
a process pool's worker it cannot outlive a killed server.
"""

import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from threading import Lock, Timer
from typing import Any

from rules.errors import Refusal

IDLE_SECONDS, LONGEST_JOB, LONGEST_UPLOAD = 120, 600, 20
# With this process's path, so that both run the same code.
START = f"import sys; sys.path[:] = sys.argv[1:]; import {__name__}.loop as loop; loop.work()"
_lock = Lock()
_process: subprocess.Popen[bytes] | None = None
_idle: Timer | None = None


class Stopped(RuntimeError):
    """The process died or ran out of time. The next job starts another."""


def run(job: str, seconds: float = LONGEST_JOB, **arguments: object) -> Any:
    """Calls a function of this package, named as “module:function”, in that process."""
    global _process, _idle
    order = pickle.dumps((f"{__name__}.{job}", arguments))
    with _lock:
        if _idle:
            _idle.cancel()
        if _process is None or _process.poll() is not None:
            command = [sys.executable, "-c", START, *sys.path]
            _process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        result = _exchange(_process, order, seconds)
        _idle = _after(IDLE_SECONDS, _stop)
    if isinstance(result, Exception):
        raise result
    return result


def read_upload(what: str, job: str, **arguments: object) -> Any:
    """A job on a user's file, which must not keep other people's downloads waiting for long."""
    try:
        return run(job, LONGEST_UPLOAD, **arguments)
    except Stopped as error:
        raise Refusal(f"This {what} could not be read within {LONGEST_UPLOAD} seconds.") from error


def _exchange(process: subprocess.Popen[bytes], order: bytes, seconds: float) -> object:
    assert process.stdin and process.stdout
    deadline = _after(seconds, process.kill)
    try:
        process.stdin.write(order)
        process.stdin.flush()
        return pickle.load(process.stdout)
    except (EOFError, OSError, pickle.UnpicklingError) as error:
        with suppress(BrokenPipeError), process:  # which closes its pipes, and waits for it
            process.kill()
        raise Stopped(f"The press ended with status {process.wait()}.") from error
    finally:
        deadline.cancel()


def _after(seconds: float, action: Callable[[], None]) -> Timer:
    timer = Timer(seconds, action)
    timer.daemon = True
    timer.start()
    return timer


def _stop() -> None:
    with _lock:
        if _process and _process.poll() is None:
            _process.communicate()

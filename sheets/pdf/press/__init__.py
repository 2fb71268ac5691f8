"""Typst and pikepdf, in a process of their own. The other modules here are loaded only there.

Neither gives its memory back, so the process ends when it has been idle. It does one job at a
time, which bounds the memory of many downloads at once. It ends when its input closes, so unlike
a process pool's worker it cannot outlive a killed server.
"""

import pickle
import subprocess
import sys
from threading import Lock, Timer
from typing import Any

IDLE_SECONDS = 120
_lock = Lock()
_process: subprocess.Popen[bytes] | None = None
_idle: Timer | None = None


def run(job: str, **arguments: object) -> Any:
    """Calls a function of this package, named as “module:function”, in that process."""
    global _process, _idle
    with _lock:
        if _idle:
            _idle.cancel()
        if _process is None or _process.poll() is not None:
            command = [sys.executable, "-P", "-m", __name__]
            _process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert _process.stdin and _process.stdout
        _process.stdin.write(pickle.dumps((f"{__name__}.{job}", arguments)))
        _process.stdin.flush()
        result = pickle.load(_process.stdout)
        _idle = Timer(IDLE_SECONDS, _stop)
        _idle.daemon = True
        _idle.start()
    if isinstance(result, Exception):
        raise result
    return result


def _stop() -> None:
    with _lock:
        if _process and _process.poll() is None:
            _process.communicate()

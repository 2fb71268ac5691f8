"""The `effortless` command, serving on a free loopback port."""

import os
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

MANAGE = Path(__file__).parents[2] / "manage.py"


class Site:
    def __init__(self, data_dir, **environment):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.environment = os.environ | {
            "DJANGO_SETTINGS_MODULE": "effortless.settings",
            "EFFORTLESS_DATA_DIR": str(data_dir),
            "DATABASE_URL": "",
            **environment,
        }

    def start(self):
        command = [sys.executable, MANAGE, "--port", str(self.port), "--no-browser"]
        self.process = subprocess.Popen(
            command, env=self.environment, stdout=subprocess.DEVNULL, start_new_session=True
        )
        deadline = time.monotonic() + 90
        while True:
            try:
                return urllib.request.urlopen(self.url, timeout=30).close()
            except OSError:
                assert self.process.poll() is None and time.monotonic() < deadline
                time.sleep(0.05)

    def stop(self):
        self.process.terminate()
        self.process.wait(30)

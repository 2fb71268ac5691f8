"""The `effortless` command in processes of its own, and players who use it over HTTP."""

import gzip
import json
import os
import secrets
import signal
import socket
import subprocess
import sys
import time
from collections import defaultdict
from contextlib import closing, suppress
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from pathlib import Path
from urllib.parse import urlencode

MANAGE = [sys.executable, str(Path(__file__).parents[2] / "manage.py")]


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.03)


def rows_of(backup):
    """Each table's rows, as dictionaries."""
    tables = defaultdict(list)
    with gzip.open(backup) as lines:
        for line in map(json.loads, lines):
            for row in line.get("rows", ()):
                tables[line["table"]].append(dict(zip(line["columns"], row, strict=True)))
    return tables


class Server:
    def __init__(self, folder, database="", command=MANAGE, **environment):
        folder.mkdir(exist_ok=True)
        self.folder, self.command, self.process = folder, command, None
        self.log = folder / "log"
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("EFFORTLESS_")}
        self.environment = inherited | {
            "DJANGO_SETTINGS_MODULE": "effortless.settings",
            "DATABASE_URL": database,
            "EFFORTLESS_DATA_DIR": str(folder / "data"),
            "EFFORTLESS_WORKERS": "1",
            **environment,
        }
        self.data = Path(self.environment["EFFORTLESS_DATA_DIR"])
        self.sqlite = self.data / "effortless.sqlite3"

    def run(self, *arguments, fails=False, **environment):
        done = subprocess.run(
            [*self.command, *map(str, arguments)],
            env=self.environment | environment,
            cwd=self.folder,
            capture_output=True,
            text=True,
            timeout=300,
        )
        assert bool(done.returncode) == fails, done.stderr
        return done

    def refusal(self, *arguments, **environment):
        done = self.run(*arguments, fails=True, **environment)
        [line] = [line for line in done.stderr.splitlines() if not line.endswith("…")]
        assert not done.stdout
        return line

    def back_up(self, **environment):
        path = self.folder / f"{secrets.token_hex(4)}.backup"
        self.run("backup", path, **environment)
        return path

    def launch(self, *arguments, stdout=None):
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                [*self.command, "--port", str(self.port), "--no-browser", *arguments],
                env=self.environment,
                cwd=self.folder,
                stdout=stdout or log,
                stderr=log,
                start_new_session=True,
            )

    def wait(self):
        def healthy():
            assert self.process.poll() is None, self.log.read_text()
            return self.health() == 200

        wait_until(healthy)
        return self

    def start(self):
        self.launch()
        return self.wait()

    def health(self):
        with suppress(ConnectionError):
            return Player(self).get("/health", status=None).status

    def stop(self):
        self.process.terminate()
        return self.process.wait(60)

    def kill(self):
        """The server and its workers, with no warning."""
        if self.process and self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            wait_until(lambda: self.health() is None)


class Player:
    """A browser's cookies. `server` may be changed, as a load balancer would."""

    def __init__(self, server, host="127.0.0.1", **cookies):
        self.server, self.host, self.cookies = server, host, cookies

    def request(self, method, path, body=None, status=200, headers=None):
        headers = {
            "Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items()),
            "Content-Type": "application/x-www-form-urlencoded",
            **(headers or {}),
        }
        with closing(HTTPConnection(self.host, self.server.port, timeout=60)) as connection:
            connection.request(method, path, body, headers)
            reply = connection.getresponse()
            reply.body = reply.read()
        for line in reply.headers.get_all("Set-Cookie", ()):
            self.cookies |= {name: cookie.value for name, cookie in SimpleCookie(line).items()}
        reply.text = reply.body.decode(errors="replace")
        assert status in (None, reply.status), (
            self.server.log.read_text()[-2000:] + reply.text[-900:]
        )
        return reply

    def get(self, path, **options):
        return self.request("GET", path, **options)

    def post(self, path, op="", status=303, **fields):
        if "csrftoken" not in self.cookies:
            self.get("/")
        form = {"csrfmiddlewaretoken": self.cookies["csrftoken"], "op": op, **fields}
        return self.request("POST", path, urlencode(form), status)

    def follow(self, path, op="", **fields):
        return self.post(path, op, **fields).headers["Location"]

    def surprise(self):
        self.sheet = self.follow("/new/", "surprise")
        return self

    def earn(self, note, status=303):
        """1 XP. The same note is the same touch."""
        return self.post(self.sheet, "change_xp", status, change=1, note=note, key=note)

    def character(self):
        return json.loads(self.get(self.sheet + "export/json").body)

    def xp(self):
        return self.character()["play"].get("xp", 0)

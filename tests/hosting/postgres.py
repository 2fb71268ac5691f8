"""A PostgreSQL of the tests' own, which they are free to stop."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import psycopg

# It will not run as root.
USER = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None


def find_pg_ctl():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"))
    return shutil.which("pg_ctl") or (debian and debian[-1] / "pg_ctl")


def give_to_postgres(folder):
    if USER:
        shutil.chown(folder, USER)


class Postgres:
    def __init__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="effortless-postgres-"))
        give_to_postgres(self.folder)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.password = secrets.token_hex(8)
        (self.folder / "password").write_text(self.password)
        options = "-U effortless -A scram-sha-256 --pwfile password -E UTF8 --locale C --no-sync"
        self._control("initdb", "-o", options)

    def _control(self, *arguments):
        command = [find_pg_ctl(), "-D", "cluster", "-l", "log", "--silent", *arguments]
        subprocess.run(command, cwd=self.folder, user=USER, check=True)

    def start(self):
        self._control("start", "-o", f"-h 127.0.0.1 -p {self.port} -k ''")

    def crash(self):
        self._control("stop", "-m", "immediate")

    def url(self, name="postgres"):
        return f"postgresql://effortless:{self.password}@127.0.0.1:{self.port}/{name}"

    def execute(self, sql):
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(sql)

    def new_database(self, folder=None):
        name = f"site_{secrets.token_hex(4)}"
        if folder:
            self.execute(f"CREATE TABLESPACE {name} LOCATION '{folder}'")
        self.execute(f"CREATE DATABASE {name} TABLESPACE {name if folder else 'DEFAULT'}")
        return self.url(name)

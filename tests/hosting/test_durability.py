import os
import shutil
import sqlite3
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from random import Random

import pytest

from tests.hosting.load import Earner, earning, touches
from tests.hosting.postgres import give_to_postgres
from tests.hosting.servers import Player

pytestmark = pytest.mark.slow
either_database = pytest.mark.parametrize("database", ["sqlite", "postgresql"])


def assert_exactly_what_was_acknowledged(server, *players):
    backup = server.back_up()
    for player in players:
        assert player.xp() == player.acknowledged
        assert touches(backup, player) == list(range(player.acknowledged))
    if server.sqlite.exists():
        with closing(sqlite3.connect(server.sqlite)) as database:
            assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


@either_database
def test_fifty_kills_in_the_middle_of_writes_lose_nothing_acknowledged(new_server, database):
    server, rng = new_server(database).start(), Random(50)
    players = [Earner(server) for _ in range(4)]
    for _ in range(50):
        with earning(players) as running:
            time.sleep(rng.uniform(0, 0.1))
            server.kill()
        assert all(future.result() for future in running)
        server.start()
        for player in players:
            # The touch that got no answer may have been stored. Sent again, it counts once.
            assert player.xp() - player.acknowledged in (0, 1)
            player.earn_next()
    assert_exactly_what_was_acknowledged(server, *players)


@pytest.fixture
def small_disk():
    folder = Path(tempfile.mkdtemp(prefix="effortless-disk-"))
    mount = ["mount", "-t", "tmpfs", "-o", "size=48m", "tmpfs", folder]
    if not shutil.which("mount") or subprocess.run(mount, capture_output=True).returncode:
        folder.rmdir()
        pytest.skip("Mounting a small disk needs root on Linux")
    yield folder
    subprocess.run(["umount", "--lazy", folder], check=True)
    folder.rmdir()


def fill(disk):
    with (disk / "filler").open("wb", buffering=0) as filler, suppress(OSError):
        filler.write(bytes(64 * 2**20))
    assert os.statvfs(disk).f_bavail == 0
    return disk / "filler"


@either_database
def test_a_full_disk_gives_an_error_and_the_site_recovers(
    request, small_disk, new_server, database
):
    if database == "sqlite":
        server = new_server(EFFORTLESS_DATA_DIR=str(small_disk / "data"))
    else:
        (small_disk / "tables").mkdir()
        give_to_postgres(small_disk / "tables")
        server = new_server(request.getfixturevalue("postgres").new_database(small_disk / "tables"))
    player = Earner(server.start())
    filler = fill(small_disk)

    # Whatever room the files still have inside them is used first.
    replies = (player.earn_next(status=None) for _ in range(2000))
    refused = next(reply for reply in replies if reply.status != 303)
    assert refused.status == 503 and "run out of room" in refused.text
    assert player.character()["name"] and player.get(player.sheet) and player.get("/")
    assert "No space left" in server.refusal("backup", small_disk / "site.backup")
    assert not list(small_disk.glob("*backup*"))

    filler.unlink()
    player.earn_next()
    assert_exactly_what_was_acknowledged(server, player)
    assert "is full" in server.log.read_text() or "No space left" in server.log.read_text()


def test_with_no_room_for_a_copy_nothing_is_migrated(small_disk, new_server):
    server = new_server(EFFORTLESS_DATA_DIR=str(small_disk / "data"))
    server.run("catalog")
    before = server.sqlite.read_bytes()
    os.truncate(fill(small_disk), (small_disk / "filler").stat().st_size - 200_000)
    said = server.refusal("catalog", DJANGO_SETTINGS_MODULE="tests.hosting.next_release.settings")
    assert "Cannot copy the database" in said
    assert server.sqlite.read_bytes() == before and not list(server.data.glob("copies/*"))


def test_a_lost_database_gives_an_error_and_the_site_recovers(postgres, new_server):
    server = new_server(postgres.new_database()).start()
    player = Earner(server)
    player.earn_next()
    watch = player.get(player.sheet).text.split('data-watch="')[1].split('"')[0]

    postgres.crash()
    assert "lost its database" in player.earn_next(status=503).text
    assert "lost its database" in player.get("/", status=503).text
    assert (server.health(), player.get(watch, status=None).status) == (503, 503)
    said = server.refusal("catalog")
    assert "Cannot use the database" in said

    postgres.start()
    for _ in range(10):  # every thread has a connection of its own to mend
        player.earn_next()
    assert server.health() == 200 and Player(server).surprise()
    assert_exactly_what_was_acknowledged(server, player)
    assert not any(
        secret in said + server.log.read_text() for secret in (postgres.password, player.id)
    )


def test_connections_cut_in_the_middle_of_writes_lose_nothing(postgres, new_server):
    server = new_server(postgres.new_database()).start()
    player, statuses = Earner(server), set()
    cut = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE xact_start IS NOT NULL"
    with ThreadPoolExecutor(1) as thread:
        for _ in range(2000):
            cutting = thread.submit(postgres.execute, cut + " AND datname LIKE 'site%'")
            while not cutting.done():
                statuses.add(player.earn_next(status=None).status)
            if 503 in statuses and player.acknowledged > 100:
                break
    assert statuses == {303, 503}
    player.earn_next()
    assert_exactly_what_was_acknowledged(server, player)

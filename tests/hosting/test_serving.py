import re
import signal
import socket
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psutil
import pytest

from tests.hosting.load import Earner
from tests.hosting.servers import Player, wait_until

pytestmark = pytest.mark.slow
PUBLIC = {"EFFORTLESS_HTTPS": "1", "EFFORTLESS_HOSTS": "sheets.example.org"}
PROXIED = {"Host": "sheets.example.org", "X-Forwarded-Proto": "https"}


def test_a_port_in_use_gets_one_line(new_server):
    server = new_server().start()
    assert f"Port {server.port} is in use" in server.refusal("--port", server.port)
    assert "1 to 65535" in server.refusal("--port", 70_000)


@pytest.mark.parametrize(
    ("setting", "value", "said"),
    [
        ("EFFORTLESS_DATA_DIR", f"{__file__}/data", "Cannot write to the data directory"),
        ("EFFORTLESS_WORKERS", "many", "EFFORTLESS_WORKERS: Input should be a valid integer"),
        ("DATABASE_URL", "postgres//me:hunter2@localhost/site", "DATABASE_URL must look like"),
    ],
)
def test_a_bad_setting_gets_one_line(new_server, setting, value, said):
    for command in ("serve", "catalog", "check"):
        line = new_server().refusal(command, **{setting: value})
        assert said in line and "hunter2" not in line


def test_a_file_that_is_no_database_gets_one_line_and_is_left_alone(new_server):
    server = new_server()
    server.data.mkdir()
    server.sqlite.write_text("Dear diary" * 100)
    assert "file is not a database" in server.refusal("catalog")
    assert server.sqlite.read_text() == "Dear diary" * 100


def test_behind_a_proxy_the_deploy_check_is_clean_and_all_is_https(new_server):
    server = new_server(**PUBLIC)
    assert "no issues" in server.run("check", "--deploy", "--fail-level", "WARNING").stdout
    player = Player(server.start())
    moved = player.get("/", status=301, headers={"Host": "sheets.example.org"})
    assert moved.headers["Location"] == "https://sheets.example.org/"
    page = player.get("/", headers=PROXIED)
    assert "max-age" in page.headers["Strict-Transport-Security"]
    assert "Secure" in page.headers["Set-Cookie"]
    assert player.get("/health", headers={"Host": "app-3"}).text == "ok\n"
    player.get("/", status=400, headers=PROXIED | {"Host": "other.example.org"})
    wait_until(lambda: "Effortless is at https://sheets.example.org/" in server.log.read_text())
    assert "add 'other.example.org' to EFFORTLESS_HOSTS" in server.log.read_text()


def test_it_listens_only_where_it_is_told(new_server):
    server = new_server()
    server.launch("--host", "127.0.0.2")
    wait_until(lambda: f"http://127.0.0.2:{server.port}/" in server.log.read_text())
    page = Player(server, "127.0.0.2").get("/admin/login/").text
    for file in re.findall(r'"(/static/[^"]+)"', page):
        Player(server, "127.0.0.2").get(file)
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", server.port))


@pytest.mark.parametrize("name", ["SIGTERM", "SIGINT"])
def test_a_stop_finishes_the_request_in_hand_and_leaves_one_file(new_server, name):
    server = new_server().start()
    player = Earner(server)
    with closing(sqlite3.connect(server.sqlite)) as database, ThreadPoolExecutor(1) as thread:
        database.execute("BEGIN IMMEDIATE")
        waiting = thread.submit(player.earn_next)
        time.sleep(1.5)
        server.process.send_signal(getattr(signal, name))
        time.sleep(0.5)
        database.rollback()
        assert waiting.result().status == 303
    assert server.process.wait(60) == 0
    assert [path.name for path in server.data.glob("*.sqlite3*")] == ["effortless.sqlite3"]
    assert server.sqlite.stat().st_mode & 0o077 == 0
    assert server.log.read_text().splitlines()[-1].startswith("Effortless is at")


@pytest.mark.parametrize("name", ["SIGHUP", "SIGKILL"])
def test_no_worker_outlives_its_server(new_server, name):
    server = new_server(EFFORTLESS_WORKERS="2")
    server.launch(stdout=subprocess.PIPE)
    server.wait().process.send_signal(getattr(signal, name))
    server.process.communicate(timeout=60)  # the pipe closes when its last holder has gone
    assert server.health() is None
    assert server.start().health() == 200


def test_the_request_log_names_routes_and_no_keys(new_server):
    server = new_server(EFFORTLESS_LOG_REQUESTS="1").start()
    player = Earner(server)
    player.earn_next()
    player.get(player.sheet + "nowhere?secret=word", status=404)
    player.request("POST", player.sheet, "", status=403)
    log = server.log.read_text()
    assert re.search(r"INFO POST /c/<id>/ 303 \d+ ms", log)
    assert "Forbidden (CSRF token missing.): POST /c/<id>/" in log
    assert not any(secret in log for secret in (player.id, "word", *player.cookies.values()))


def test_a_worker_outlives_its_idle_threads(new_server):
    hasty = (
        "import functools, granian;"
        "granian.Granian = functools.partial(granian.Granian, blocking_threads_idle_timeout=5);"
        "from effortless.cli import main; main()"
    )
    server = new_server(command=[sys.executable, "-c", hasty]).start()
    worker = max(psutil.Process(server.process.pid).children(), key=psutil.Process.num_threads)
    before = {thread.id for thread in worker.threads()}
    with ThreadPoolExecutor(8) as threads:
        list(threads.map(lambda _: Player(server).get("/s/unknown/", status=404), range(60)))
    born = {thread.id for thread in worker.threads()} - before
    assert born
    wait_until(lambda: not born <= {thread.id for thread in worker.threads()})
    assert server.health() == 200
    assert worker.status() != psutil.STATUS_ZOMBIE

import re
import shutil
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from tests.hosting.load import Earner
from tests.hosting.servers import Player, wait_until

pytestmark = pytest.mark.slow
KEY = "from django.conf import settings; print(settings.SECRET_KEY)"


def watch_address(page):
    return re.search(r'data-watch="([^"]+)"', page.text)[1]


def test_a_table_plays_across_two_servers_on_one_postgresql(postgres, new_server):
    database = postgres.new_database()
    a, b = new_server(database), new_server(database)
    a.launch(), b.launch()
    a.wait(), b.wait()

    gm, player = Player(a), Player(b)
    setup = gm.follow("/p/new/")
    party, gm.server = setup.removesuffix("setup/"), b
    invitation = re.search(r"/join/[\w-]+/", gm.get(setup).text)[0]
    player.get(invitation)
    player.server = a  # the form came from the other server
    player.sheet = player.follow(invitation, "begin", surprise=1)

    # The GM's open page on one server hears of a change made on the other.
    watch = watch_address(gm.get(party))
    gm.get(watch, status=204)
    player.earn("for finding the lantern")
    gm.get(watch, status=200)
    assert "for finding the lantern" in gm.get(party).text

    # Both write to one character at once, and each touch reaches both servers.
    twin = Player(b, **player.cookies)
    twin.sheet = player.sheet
    with ThreadPoolExecutor(8) as threads:
        sent = [threads.submit(one.earn, f"touch {n}") for n in range(30) for one in (player, twin)]
    assert all(future.result() for future in sent)
    assert (player.xp(), twin.xp()) == (31, 31)

    # Neither keeps anything of its own.
    for server in (a, b):
        server.kill()
        shutil.rmtree(server.data)
    player.server = b.start()
    assert player.xp() == 31 and player.get(player.sheet + "sheet.pdf").body.startswith(b"%PDF")


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_servers_that_start_at_once_take_turns(request, new_server, tmp_path, database):
    if database == "sqlite":
        servers = [new_server(EFFORTLESS_DATA_DIR=str(tmp_path / "one")) for _ in range(4)]
    else:
        url = request.getfixturevalue("postgres").new_database()
        servers = [new_server(url) for _ in range(4)]
    for server in servers:
        server.launch()
    for server in servers:
        Earner(server.wait()).earn_next()
    logs = "".join(server.log.read_text() for server in servers)
    assert logs.count("Preparing the database") == 1 and "ERROR" not in logs
    [key] = {server.run("shell", "-v0", "-c", KEY).stdout for server in servers}
    assert len(key) > 50
    assert new_server().run("shell", "-v0", "-c", KEY).stdout != key


def test_a_restore_and_a_change_in_hand_both_finish(postgres, new_server):
    database = postgres.new_database()
    server = new_server(database)
    backup = server.back_up()
    with ThreadPoolExecutor(1) as thread, psycopg.connect(database) as change:
        change.execute("SELECT FROM sheets_character FOR UPDATE")
        restoring = thread.submit(server.run, "restore", backup)
        wait_until(lambda: "LOCK TABLE" in (postgres.folder / "log").read_text())
        change.execute("SELECT FROM accounts_person FOR UPDATE")
    assert "Restored 0 characters" in restoring.result().stdout

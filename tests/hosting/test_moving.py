"""From one database to another, and from one version to the next."""

import sqlite3
from contextlib import closing

import pytest

from tests.hosting.load import Earner, earning, touches
from tests.hosting.servers import Player, rows_of

pytestmark = pytest.mark.slow
KINDS = ["sqlite", "postgresql"]
NEXT = {"DJANGO_SETTINGS_MODULE": "tests.hosting.next_release.settings"}


def in_order(backup):
    # The two databases sort text differently.
    return {name: sorted(map(repr, rows)) for name, rows in rows_of(backup).items()}


@pytest.mark.parametrize("source", KINDS)
@pytest.mark.parametrize("target", KINDS)
def test_a_backup_made_under_load_restores_into_a_running_site(new_server, source, target):
    old, new = new_server(source).start(), new_server(target).start()
    busy, idle = [Earner(old) for _ in range(4)], [Earner(old) for _ in range(8)]
    idle[0].follow("/p/new/")
    with earning(busy):
        least = [player.acknowledged for player in busy]
        backup = old.back_up()
    assert new.run("restore", backup).stdout.startswith("Restored 12 characters")

    assert in_order(new.back_up()) == in_order(backup)
    for player, count in zip(busy, least, strict=True):
        # One moment: a character and its history are in different tables, and agree.
        now, player.server = player.character(), new
        assert touches(backup, player) == list(range(player.xp()))
        assert count <= player.xp() <= player.acknowledged
        assert player.character() | {"play": now["play"]} == now
    for player in idle:
        before, player.server = player.character(), new
        assert player.character() == before
        assert player.sheet in player.get("/").text
        player.get(busy[0].sheet, status=404)
        player.earn_next()
    assert Earner(new).earn_next()  # new rows get numbers of their own


@pytest.mark.parametrize("database", KINDS)
def test_replacing_a_running_site_goes_back_in_time_and_can_be_undone(new_server, database):
    server = new_server(database).start()
    player = Earner(server)
    backup = server.back_up()
    player.earn_next()
    assert "--replace" in server.refusal("restore", backup)
    assert player.xp() == 1
    server.run("restore", backup, "--replace")
    assert player.xp() == 0
    [copy] = server.data.glob("copies/*")
    server.run("restore", copy, "--replace")
    assert player.xp() == 1


def party_names(backup):
    return [party["name"] for party in rows_of(backup)["parties.party"]]


@pytest.fixture
def played(new_server):
    server = new_server().start()
    Player(server).follow("/p/new/")
    server.stop()
    return server


@pytest.mark.parametrize("command", ["catalog", "migrate"])
def test_the_database_is_copied_before_a_migration(played, command):
    assert not list(played.data.glob("copies/*"))
    said = played.run(command, **NEXT).stderr
    assert party_names(played.back_up(**NEXT)) == ["OUR PARTY"]
    [copy] = played.data.glob("copies/*")
    assert str(copy) in said
    with closing(sqlite3.connect(copy)) as database:
        assert database.execute("SELECT name FROM parties_party").fetchall() == [("Our party",)]
    # Going back is putting the copy in its place.
    copy.replace(played.sqlite)
    assert party_names(played.back_up()) == ["Our party"]


def test_a_newer_database_or_backup_is_refused_untouched(played, new_server):
    backup, before = played.back_up(**NEXT), played.sqlite.read_bytes()
    for arguments in (["--port", played.port], ["catalog"], ["migrate"], ["createsuperuser"]):
        assert "The database is from a newer version" in played.refusal(*arguments)
    assert played.sqlite.read_bytes() == before
    assert "backup is from a newer version" in new_server().refusal("restore", backup)


@pytest.mark.parametrize("database", KINDS)
def test_an_older_backup_is_migrated_as_it_is_restored(played, new_server, database):
    later = new_server(database, **NEXT)
    later.run("restore", played.back_up())
    assert party_names(later.back_up()) == ["OUR PARTY"]

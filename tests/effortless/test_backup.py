import gzip
import json
from datetime import UTC, datetime
from io import StringIO

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command

from accounts import keys
from accounts.models import Person
from effortless.backup import tables
from effortless.models import SecretKey
from sheets.models import Character, Portrait
from srd_data.loading import built_in
from srd_data.models import OfficialText, StoredEntry
from tests.compendium.homebrew import imported, walker
from tests.helpers import Visitor, now

AWKWARD = "'); DROP TABLE x; -- %s \\ \" \u2028 龍 🐉"


def run(*arguments):
    call_command(*arguments, stdout=StringIO())


def everything():
    found = tables.read(apps, "default")
    return sorted(repr((batch.table, row)) for batch in found for row in batch.rows)


@pytest.fixture
def site(transactional_db):
    """A GM, with one of each thing that a site stores."""
    gm = Visitor()
    pack = imported(gm)
    gm.hero = gm.character(walker(pack, name=[AWKWARD]), gm.party(packs=[pack.id]), xp=3)
    Portrait.objects.create(character=gm.hero, jpeg=bytes(range(256)))
    Character.objects.update(changed=datetime(2020, 2, 3, 4, 5, 6, 789012, UTC))
    OfficialText.objects.create(key="ability:bash", text=AWKWARD)
    keys.new_code(gm.person)
    yield gm
    built_in()  # cached again before the database is emptied


@pytest.fixture
def backup(site, tmp_path, settings):
    settings.DATA_DIR = tmp_path
    run("backup", tmp_path / "site.backup")
    return tmp_path / "site.backup"


def test_every_row_comes_back_as_it_was(site, backup):
    before, entries = everything(), StoredEntry.objects.count()
    call_command("flush", interactive=False, verbosity=0)
    run("restore", backup)
    assert everything() == before and StoredEntry.objects.count() == entries
    assert now(site.hero).name == AWKWARD and now(site.hero).focus.name == "Walks the Moon Road"
    assert bytes(Portrait.objects.get().jpeg) == bytes(range(256))
    assert Character.objects.get().changed.microsecond == 789012
    assert site.get(site.hero.get_absolute_url()).status_code == 200
    assert Visitor().person.pk > site.person.pk


def test_a_backup_is_private_and_overwrites_nothing(backup):
    text = gzip.decompress(backup.read_bytes()).decode()
    assert SecretKey.objects.get().value not in text and "srd_data.storedentry" not in text
    assert backup.stat().st_mode & 0o777 == 0o600
    with pytest.raises(CommandError, match="already exists"):
        run("backup", backup)
    with pytest.raises(CommandError, match=r"Cannot write .*No such file"):
        run("backup", backup.parent / "nowhere" / "site.backup")


def test_a_restore_that_is_refused_changes_nothing(site, backup):
    whole = backup.read_bytes()
    lines = gzip.decompress(whole).splitlines(keepends=True)
    header = json.loads(lines[0])

    def packed(lines):
        return gzip.compress(b"".join(lines))

    def headed(**changes):
        return packed([json.dumps(header | changes).encode() + b"\n", *lines[1:]])

    def without(table):
        return packed(line for line in lines if f'"table": "{table}"'.encode() not in line)

    cases = [
        (b"", "not a backup"),
        (b"SQLite format 3\0", "not a backup"),
        (packed([b"[1]\n"]), "not a backup"),
        (headed(effortless_backup=2), "newer version"),
        (headed(migrations=[["sheets", "9999_later"]]), "newer version"),
        (headed(made="never"), "damaged"),
        (whole[: len(whole) // 2], "damaged"),
        (whole[:-8] + bytes(4) + whole[-4:], "damaged .CRC"),
        (packed(lines[:-1]), "damaged .it stops before its end"),
        (packed([*lines[:-1], *lines[-2:]]), "damaged"),
        (packed([lines[0], b'{"table": "x", "columns": [], "rows": []}\n', lines[-1]]), "damaged"),
        (without("accounts.person"), "damaged"),
    ]
    Visitor().character()
    before = everything()
    with pytest.raises(CommandError, match="already holds data"):
        run("restore", backup)
    with pytest.raises(CommandError, match="No such file"):
        run("restore", backup.with_name("lost"), "--replace")
    for content, said in cases:
        backup.write_bytes(content)
        with pytest.raises(CommandError, match=said):
            run("restore", backup, "--replace")
        assert everything() == before
    assert Visitor().person == Person.objects.latest("pk")

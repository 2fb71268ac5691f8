"""What every version stored must keep opening."""

import gzip
import json
from pathlib import Path

import pytest

from sheets.formats import imports
from srd_data.loading import built_in
from tests.compendium.homebrew import imported, walker
from tests.helpers import now
from tests.hosting.servers import Player, Server

VERSIONS = sorted(path.parent for path in Path(__file__).parent.glob("*/site.json"))
pytestmark = pytest.mark.parametrize("folder", VERSIONS, ids=lambda folder: folder.name)


def assert_is_ray(sheet):
    assert (sheet.name, sheet.sentence) == ("Ray", "a Strong Warrior who Masters Weaponry")
    assert [(pool.current, pool.maximum.value) for pool in sheet.stats] == [
        (14, 17),
        (13, 13),
        (8, 8),
    ]
    assert (sheet.play.xp, sheet.play.notes.text) == (2, "Owes Zoë 5 shins")
    assert not sheet.problems


def assert_walks_the_moon_road(sheet):
    # A Warrior's 10, 4 for Strong and 3 for Moon Skin.
    assert (sheet.pools["might"].maximum.value, sheet.armor.value) == (17, 1)
    assert sheet.focus.name == "Walks the Moon Road"


def opened(content):
    [character] = imports.read(content, built_in())
    return character


def test_character_files_open(db, folder):
    ray = opened((folder / "ray.json").read_bytes())
    assert_is_ray(ray.sheet)
    assert ray.portrait
    assert_walks_the_moon_road(opened((folder / "luna.json").read_bytes()).sheet)


def test_starting_cyphers_keep_their_levels(db, folder):
    content = (folder / "ray.json").read_bytes()
    levels = [cypher["level"] for cypher in json.loads(content)["sheet"]["cyphers"]]
    assert levels and [cypher.level for cypher in opened(content).sheet.cyphers] == levels


def test_a_pack_opens(gm, folder):
    pack = imported(gm, (folder / "pack.toml").read_bytes())
    assert_walks_the_moon_road(now(gm.character(walker(pack), gm.party(packs=[pack.id]))))


@pytest.mark.slow
@pytest.mark.parametrize("stored", ["database", "backup"])
def test_a_whole_site_opens(db, request, tmp_path, folder, stored):
    server, site = Server(tmp_path), json.loads((folder / "site.json").read_text())
    request.addfinalizer(server.kill)
    if stored == "backup":
        server.run("restore", folder / "site.backup")
    else:
        server.data.mkdir()
        server.sqlite.write_bytes(gzip.decompress((folder / "effortless.sqlite3.gz").read_bytes()))
    server.start()
    gm, player = Player(server, device=site["gm"]), Player(server, device=site["player"])
    assert_is_ray(opened(player.get(site["ray"] + "export/json").body).sheet)
    assert_walks_the_moon_road(opened(player.get(site["luna"] + "export/json").body).sheet)
    assert player.get(site["ray"] + "portrait").body.startswith(b"\xff\xd8")
    assert "for the lantern" in gm.get(site["party"]).text
    assert "Moon Hare" in gm.get(site["pack"]).text
    player.sheet = site["ray"]
    player.earn("for coming back")
    assert player.xp() == 3

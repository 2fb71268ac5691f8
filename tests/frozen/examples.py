"""A small site that has been played on, and its files."""

import gzip
import json
from io import BytesIO

from django.conf import settings
from django.db import connection
from PIL import Image

from accounts.devices import COOKIE
from effortless.backup.site import back_up
from effortless.models import SecretKey
from effortless.prepare import prepare_database
from sheets.models import Character
from srd_data.models import StoredPack
from tests.compendium.homebrew import imported, walker
from tests.helpers import Visitor, now, ray


def play():
    gm, player = Visitor(), Visitor()
    pack = imported(gm)
    party = gm.party(packs=[pack.id])
    hero = player.character(ray(), party)
    luna = player.character(walker(pack, name=["Luna"]), party)
    player.do(hero, "change_pool", pool="might", change=-3)
    player.do(hero, "edit_notes", version=now(hero).play.notes.version, text="Owes Zoë 5 shins")
    gm.do(hero, "change_xp", change=2, note="for the lantern")
    picture = BytesIO()
    Image.new("RGB", (8, 8), "teal").save(picture, "PNG")
    picture.seek(0)
    player.post(f"/c/{hero.id}/portrait", {"picture": picture})
    assert Character.objects.get(id=hero.id).portrait_version
    return gm, player, {"ray": hero, "luna": luna, "party": party, "pack": pack}


def freeze(folder):
    prepare_database()
    gm, player, things = play()
    at = {name: thing.get_absolute_url() for name, thing in things.items()}
    cookies = {"gm": gm.cookies[COOKIE].value, "player": player.cookies[COOKIE].value}
    (folder / "site.json").write_text(json.dumps(at | cookies, indent=2) + "\n")
    for name in ("ray", "luna"):
        (folder / f"{name}.json").write_bytes(player.get(f"{at[name]}export/json").content)
    (folder / "pack.toml").write_bytes(gm.get(f"{at['pack']}export/").content)
    back_up(folder / "site.backup")

    # Both are made again at the next start, and the packs are most of the file.
    StoredPack.objects.exclude(fingerprint="").delete()
    SecretKey.objects.all().delete()
    copy = settings.DATA_DIR / "copy.sqlite3"
    connection.cursor().execute("VACUUM INTO %s", [str(copy)])
    (folder / "effortless.sqlite3.gz").write_bytes(gzip.compress(copy.read_bytes(), mtime=0))

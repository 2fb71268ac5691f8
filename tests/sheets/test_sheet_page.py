"""What the sheet's page shows, and to whom."""

from io import BytesIO

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from PIL import Image

from sheets.models import Character
from sheets.views.panels import PANELS
from tests.helpers import Visitor, now, random_build

MARKUP = '<b id="x">"#panic()'


def test_every_panel_opens_and_text_stays_text(gm, owner):
    build, _ = random_build(1, 6, "focus:controls-beasts")
    build.answers |= {"name": [MARKUP], "background": [MARKUP]}
    party = gm.party(spells=True, cantrips=True)
    character = owner.character(build, party, xp=5)
    Visitor().character(build, party)
    for op in ("add_typed", "add_skill", "add_ability", "add_condition", "begin_arc", "edit_notes"):
        owner.do(character, op, name=MARKUP, label=MARKUP, text=MARKUP, goal=MARKUP, version="0")
    owner.do(character, "roll", task=f"skill:{MARKUP.lower()}")
    sheet = now(character)
    ids = {
        "item": sheet.items[-1].id,
        "arc": "first",
        "companion": sheet.companions[0].id,
        "pool": "might",
    }
    for panel in PANELS:
        query = {"panel": panel, "id": ids.get(panel, ""), "task": "attack:unarmed", "q": MARKUP}
        page = owner.get(character.get_absolute_url(), query | {"aid": "aid:task-difficulty"}).text
        assert "<dialog" in page and "Not here" not in page and MARKUP not in page, panel


@pytest.mark.parametrize("tier", [1, 6])
def test_a_sheet_takes_five_queries_at_most(gm, owner, tier):
    character = owner.character(random_build(0, tier)[0], gm.party())
    for viewer in (owner, gm):
        with CaptureQueriesContext(connection) as queries:
            assert viewer.get(character.get_absolute_url()).status_code == 200
        assert len(queries) <= 5


def test_a_shared_link_hides_notes_and_can_be_revoked(owner, stranger, ray):
    owner.do(ray, "edit_notes", version="0", text="My secret")
    owner.do(ray, "share", on=1)
    link = f"/s/{Character.objects.get(id=ray.id).share_token}/"
    page = stranger.get(link, {"panel": "history"}).text
    assert "Weapon Master" in page and "My secret" not in page and ray.id not in page
    owner.do(ray, "share")
    assert stranger.get(link).status_code == 404


def test_a_portrait_is_upright_small_and_without_metadata(owner, ray):
    exif, file = Image.Exif(), BytesIO()
    exif[0x0112], exif[0x010F] = 6, "Secret camera"
    Image.new("RGB", (2000, 1000)).save(file, "JPEG", exif=exif)
    file.seek(0)
    owner.post(f"/c/{ray.id}/portrait", {"picture": file})
    stored = owner.get(f"/c/{ray.id}/portrait").content
    assert (Image.open(BytesIO(stored)).size, b"Secret" in stored) == ((240, 480), False)
    refused = owner.post(f"/c/{ray.id}/portrait", {"picture": BytesIO(b"<svg/>")})
    assert (refused.status_code, "not a JPEG" in refused.text) == (422, True)


def test_with_no_difficulty_told_the_result_offers_the_state_that_needs_a_success(owner, ray):
    owner.do(ray, "add_entry", entry="ability:confounding-banter")
    url, task = ray.get_absolute_url(), "ability:confounding-banter"
    assert "Use it ·" not in owner.get(url, {"panel": "roll", "task": task}).text
    owner.do(ray, "roll", task=task, die=12)
    assert not now(ray).play.states
    assert "If it works, start Confounding Banter" in owner.get(url, {"panel": "result"}).text


def test_resting_with_full_pools_is_warned_against(owner):
    ray = owner.character()

    def warned():
        return "No Pool has room" in owner.get(ray.get_absolute_url(), {"panel": "rest"}).text

    assert warned()
    owner.do(ray, "take_damage", amount=9)
    assert not warned()


def test_the_name_of_a_pool_never_styles_it(owner, ray):
    assert "card pool jump" not in (page := owner.do(ray, "add_pool", name="Jump", points=3).text)
    assert 'id="pool-jump"' in page

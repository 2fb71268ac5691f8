"""Restoring the zip of everything, without a preview."""

import json

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from rules.house_rules import HouseRules
from sheets import allowance
from sheets.formats import limits
from tests.compendium.homebrew import imported, walker
from tests.helpers import now
from tests.sheets.test_import_limits import own_file, zipped
from tests.sheets.test_import_page import upload


def restore(visitor, content):
    file = SimpleUploadedFile("everything.zip", content)
    return visitor.post(reverse("import"), {"op": "restore", "file": file})


def backup(*names):
    return zipped(**{str(n): json.dumps(own_file(name=name)) for n, name in enumerate(names)})


def names(visitor):
    return sorted(visitor.person.characters.values_list("name", flat=True))


def test_a_zip_too_large_to_preview_is_restored_in_one_go(owner):
    heroes = sorted(f"Hero {n}" for n in range(201))
    content = backup(*heroes)
    assert "For a large backup" in upload(owner, content).text
    assert "Restored 201 characters" in restore(owner, content).text
    assert names(owner) == heroes


def test_a_second_try_adds_only_what_is_missing_and_twins_stay_twins(owner):
    restore(owner, backup("Ann", "Bo"))
    reply = restore(owner, backup("Ann", *["Bo"] * 25, "Cy"))
    assert "Restored 25 characters" in reply.text and "already had 2 characters" in reply.text
    assert names(owner) == ["Ann", *["Bo"] * 25, "Cy"]


def test_on_its_own_site_a_backup_brings_back_only_what_has_changed_since(gm, stranger):
    pack = imported(gm)
    gm.character(walker(pack), rules=HouseRules(packs=(pack.id,)))
    rolled, hurt = gm.character(xp=1), gm.character(xp=2)
    gm.do(rolled, "roll", task="skill:jumping", die=10)
    content = gm.get(reverse("everything")).content
    hurt.delete()
    assert "Restored 1 character" in restore(gm, content).text
    assert sorted(now(one).play.xp for one in gm.person.characters.all()) == [0, 1, 2]
    assert "Restored 3 characters" in restore(stranger, content).text
    assert "Nothing was added" in restore(stranger, content).text


def test_a_damaged_file_is_named_and_the_rest_are_restored(owner):
    reply = restore(owner, zipped(a="{", b=json.dumps(own_file())))
    assert "characters/a.json: This JSON is damaged" in reply.text
    assert names(owner) == ["Ray"]


def test_it_stops_at_what_one_person_can_keep_and_says_so(owner, monkeypatch):
    monkeypatch.setattr(allowance, "MOST_CHARACTERS", 30)
    restore(owner, backup(*["Ann"] * 5))
    reply = restore(owner, backup(*["Bo"] * 30))
    assert "Restored 20 characters" in reply.text and "can keep 30 characters" in reply.text
    assert len(names(owner)) == 25


def test_what_is_no_backup_is_refused(owner):
    refused = {
        b"{}": "not a whole zip",
        zipped(a=b" " * (limits.LARGEST_BACKUP + 1)): "at most 64 MB",
        zipped(**{str(n): "{}" for n in range(2001)}): "2,000 characters",
    }
    for content, said in refused.items():
        reply = restore(owner, content)
        assert reply.status_code == 422 and said in reply.text

"""Ray is a Strong Warrior with Might 17, of which Strong gives 4."""

import html
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rules.content.catalog import Catalog
from rules.content.effects import Stat


@pytest.fixture
def update(catalog, monkeypatch):
    """Installs a version of the packs in which these entries are edited."""

    def update(edits):
        entries = (e.model_copy(update=edits[e.key]) if e.key in edits else e for e in catalog)
        edited = Catalog(catalog.packs.values(), entries, repr(edits))
        for module in ("sheets.loading", "sheets.updates"):
            monkeypatch.setattr(f"{module}.built_in", lambda: edited)

    return update


@pytest.fixture
def strong(catalog):
    def strong(might):
        effects = catalog.find("descriptor", "strong").effects
        rest = [effect for effect in effects if not isinstance(effect, Stat)]
        return {"descriptor:strong": {"effects": (Stat(stat="pool.might", add=might), *rest)}}

    return strong


def notice(visitor, character):
    page = visitor.get(character.get_absolute_url()).text
    section = page.partition('id="updated"')[2].partition("</section>")[0]
    return [html.unescape(line) for line in re.findall("<li>(.*?)</li>", section)]


def test_the_sheet_says_what_changed_until_its_owner_dismisses_it(owner, gm, update, strong):
    ray = owner.character(party=gm.party())
    assert notice(owner, ray) == []
    update(strong(6))
    assert notice(owner, ray) == notice(gm, ray) == ["Might: was 17, now 19"]
    gm.do(ray, "change_xp", change=1)
    gm.do(ray, "dismiss_update", status=403)
    assert notice(owner, ray) == ["Might: was 17, now 19"]
    owner.do(ray, "dismiss_update")
    assert notice(owner, ray) == []
    assert "Might: was 17, now 19" in ray.events.latest("id").text


def test_looking_writes_nothing_and_costs_no_query(owner, update, strong):
    ray = owner.character()
    with CaptureQueriesContext(connection) as before:
        notice(owner, ray)
    usual = len(before)
    update(strong(6))
    with CaptureQueriesContext(connection) as after:
        assert notice(owner, ray)
    assert [query["sql"][:6] for query in after] == ["SELECT"] * usual


def test_updates_add_up_and_can_cancel_out(owner, update, strong):
    ray = owner.character()
    for might, said in ((6, ["Might: was 17, now 19"]), (2, ["Might: was 17, now 15"]), (4, [])):
        update(strong(might))
        assert notice(owner, ray) == said
        owner.do(ray, "change_xp", change=1)


def test_the_players_own_changes_and_unrelated_updates_are_not_reported(owner, update):
    ray = owner.character()
    owner.do(ray, "take_damage", amount=3, harm="permanent")
    update({"descriptor:clever": {"effects": ()}})
    assert notice(owner, ray) == []


def test_skills_costs_and_descriptions_are_reported(owner, update):
    ray = owner.character()
    update(
        {
            "descriptor:strong": {"effects": (Stat(stat="pool.might", add=4),)},
            "ability:weapon-master": {"cost": "1 Might", "text": "Something else."},
        }
    )
    assert {
        "Lost Jumping (trained)",
        "Weapon Master cost: was free, now 1 Might",
        "Weapon Master has a new description",
    } <= set(notice(owner, ray))


def test_an_entry_that_is_gone_is_reported(owner, catalog, monkeypatch):
    ray = owner.character()
    without = Catalog(catalog.packs.values(), (e for e in catalog if e.id != "strong"), "later")
    for module in ("sheets.loading", "sheets.updates"):
        monkeypatch.setattr(f"{module}.built_in", lambda: without)
    assert "Might: was 17, now 13" in notice(owner, ray)

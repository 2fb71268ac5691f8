"""What is remembered between requests never passes from one character to another."""

import gc

from django.template import engines
from jinja2.runtime import Context
from markupsafe import Markup

from sheets.models import Character
from tests.helpers import maximums, now


def test_characters_of_one_build_share_no_starting_gear(owner):
    first, second = owner.character(), owner.character()
    knife = next(item for item in now(first).items if item.name == "Combat knife")
    owner.do(first, "count_item", id=knife.id, change=2)
    owner.do(second, "change_xp", change=1)
    held = [next(i.quantity for i in now(c).items if i.id == knife.id) for c in (first, second)]
    assert held == [3, 1]


def test_a_condition_leaves_no_trace_on_another_character_of_the_same_build(owner):
    first, second = owner.character(), owner.character()
    owner.do(first, "add_condition", label="Boost", target="pool.might", amount=5)
    owner.do(second, "change_xp", change=1)
    assert (maximums(now(first))[0], maximums(now(second))[0]) == (22, 17)


def test_a_row_is_drawn_again_when_it_changes_or_its_reader_may_not_play(owner, stranger):
    ray = owner.character()
    knife = next(item for item in now(ray).items if item.name == "Combat knife")
    assert "Combat knife</b> <small>" in owner.get(ray.get_absolute_url()).text
    assert "Combat knife</b> ×3" in owner.do(ray, "count_item", id=knife.id, change=2).text
    Character.objects.update(share_token="shared")
    looking = stranger.get("/s/shared/").text
    assert "Combat knife</b> ×3" in looking and "panel=" not in looking


def test_text_that_spells_remembered_markup_stays_text():
    opens = engines["jinja2"].env.get_template("shared/ui.html").module.opens
    assert "<b>Bo</b>" in opens(Markup("<b>Bo</b>"), "companion")
    assert "&lt;b&gt;Bo" in opens("<b>Bo</b>", "companion")


def test_the_pages_of_play_leave_nothing_for_the_garbage_collector(gm, owner):
    party = gm.party()
    url = owner.character(party=party).get_absolute_url()
    pages = [(owner, url), (owner, f"{url}?panel=roll&task=stat:might"), (gm, f"/p/{party.id}/")]
    gc.collect()
    gc.set_debug(gc.DEBUG_SAVEALL)
    try:
        assert [visitor.get(path).status_code for visitor, path in pages] == [200] * 3
        gc.collect()
        contexts = [thing.name for thing in gc.garbage if type(thing) is Context]
    finally:
        gc.set_debug(0)
        gc.garbage.clear()
    assert contexts == []

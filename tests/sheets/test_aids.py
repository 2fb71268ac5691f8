"""Aids on their own pages, over a sheet and at the GM's table."""

import re

import pytest
from django.http import QueryDict

from rules.aids import shelf
from sheets.models import Character, Event
from tests.helpers import catalog, now

HITS = "aid:hit-locations"


def use(visitor, subject, do, aid=HITS, **fields):
    return visitor.post(subject.get_absolute_url() + "aid", {"aid": aid, "do": do, **fields})


def face(response):
    return int(QueryDict(response.url.partition("?")[2])["in-roll"])


def test_every_aid_has_a_page_that_needs_no_account(client, db):
    for entry in shelf.every_aid(catalog()):
        if entry.kind == "aid" or entry.pack == "core":
            response = client.get(f"/compendium/{entry.kind}/{entry.id}/", HTTP_HOST="localhost")
            assert f">{entry.name}</h1>" in response.text


def test_a_page_works_its_inputs_out_and_marks_the_row(owner):
    text = owner.get("/compendium/aid/hit-locations/?in-roll=13").text
    assert re.search(r">Vitals</dd>.*>×4</dd>", text, re.DOTALL)
    assert re.search(r'<tr aria-current="true">\s*<th[^>]*>13<', text)


def test_typed_markup_stays_text(owner):
    text = owner.get("/compendium/aid/hit-locations/", {"in-shot": "<script>x</script>"}).text
    assert "no choice “&lt;script&gt;" in text and "<script>x" not in text


def test_rolling_on_an_aids_page_writes_nothing(owner):
    response = owner.post("/compendium/table/subtle-cyphers/", {"do": "roll=roll"})
    assert 1 <= face(response) <= 100
    assert 'href="/compendium/cypher/' in owner.get(response.url).text.partition('id="given"')[2]
    assert not Event.objects.exists()


@pytest.mark.parametrize("path", ["aid/nothing/", "aids-of/nothing/", "aids-of/horror/"])
def test_what_is_not_an_aid_is_not_found(owner, path):
    assert owner.get("/compendium/" + path).status_code == 404


def test_a_pack_prints_together(owner):
    text = owner.get("/compendium/aids-of/utility-actions/").text
    assert text.count("<article>") == 21


def test_a_pin_shows_on_the_sheet_and_can_be_undone(owner):
    ray = owner.character()
    assert 'id="pins"' not in owner.get(ray.get_absolute_url()).text
    assert "Hit Locations" in owner.do(ray, "pin_aid", aid=HITS, on=1).text.partition('"pins"')[2]
    owner.do(ray, "undo_event", id=Event.objects.latest("id").id)
    assert now(ray).play.pins == []
    owner.do(ray, "pin_aid", 422, aid="ability:bash", on=1)


def test_a_sheet_outlives_a_pinned_aid(owner):
    ray = owner.character(pins=["aid:deleted", "nonsense"])
    text = owner.get(ray.get_absolute_url() + "?panel=aid&aid=aid:deleted").text
    assert "That aid is no longer here" in text and 'id="pool-might"' in text


def test_a_roll_goes_once_into_the_history_and_the_partys_log(owner, gm):
    party = gm.party()
    ray = owner.character(party=party)
    first, resent = (use(owner, ray, "roll=roll", key="touch") for _ in range(2))
    (event,) = Event.objects.filter(kind="roll", character=ray, party=party)
    assert first.url == resent.url
    assert f"Dice {face(first)}, rolled on 3d6" in event.text
    assert f"Dice {face(first)}, rolled on 3d6" in gm.get(party.get_absolute_url()).text


def test_each_touch_rolls_afresh(owner):
    ray = owner.character()
    assert len({face(use(owner, ray, "roll=roll", key=f"k{n}")) for n in range(12)}) > 1


def test_only_a_roll_or_the_log_button_writes(owner):
    ray = owner.character()
    assert "in-roll=13" in use(owner, ray, "", **{"in-roll": 13}).url
    assert not Event.objects.filter(kind="roll").exists()
    use(owner, ray, "log=1", **{"in-roll": 13})
    assert "Location: Vitals" in Event.objects.get(kind="roll").text


@pytest.mark.parametrize(
    ("do", "fields", "why"),
    [
        ("log=1", {"in-roll": 19}, "3 to 18"),
        ("roll=shot", {}, "nothing to roll"),
        ("log=1", {"aid": "aid:ranges"}, "no result to log"),
        ("log=1", {"aid": "aid:deleted"}, "no longer here"),
        ("step=99", {}, "at most 30"),
    ],
)
def test_what_cannot_be_logged_is_refused(owner, do, fields, why):
    response = use(owner, owner.character(), do, **fields)
    assert response.status_code == 422 and why in response.text
    assert not Event.objects.filter(kind="roll").exists()


def test_only_those_who_play_there_can_roll(owner, gm, stranger):
    party = gm.party()
    ray = owner.character(party=party)
    assert use(stranger, ray, "roll=roll").status_code == 404
    assert use(owner, party, "roll=roll").status_code == 404
    Character.objects.update(binned=True)
    assert use(owner, ray, "roll=roll").status_code == 422
    assert not Event.objects.filter(kind="roll").exists()


def test_the_gm_pins_and_may_roll_in_secret(owner, gm):
    party = gm.party()
    owner.character(party=party)
    assert "Hit Locations" in gm.do(party, "pin_aid", aid=HITS, on=1).text.partition('"pins"')[2]
    use(gm, party, "roll=roll", aid="table:junk")
    shown = gm.get(use(gm, party, "roll=roll", aid="table:curses", secret=1).url).text
    assert "Junk (Die" in shown and "Curses (Die" in shown
    seen = owner.get(party.get_absolute_url()).text
    assert "Junk (Die" in seen and "Curses" not in seen and "Hit Locations" not in seen


def test_optional_aids_are_listed_once_their_pack_is_on(gm):
    def listed(party, more=""):
        return "found-aid-hit-locations" in gm.get(f"/p/{party.id}/?panel=aids{more}").text

    assert not listed(gm.party())
    assert listed(gm.party(), "&pack=hero-combat")
    assert listed(gm.party(packs=["hero-combat"]), "&q=hit")


def test_optional_packs_are_offered_as_aids_and_never_as_genres(gm):
    setup = gm.get(f"/p/{gm.party().id}/setup/").text
    genres, _, aids = setup.partition("Optional table aids")
    assert 'value="hero-combat"' in aids and 'value="hero-combat"' not in genres
    assert 'value="hero-combat"' not in gm.get("/compendium/").text

import json
from io import BytesIO

import pikepdf
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from rules.play.state import Item
from sheets.formats.exports import portable
from sheets.models import Character
from sheets.pdf import document
from sheets.pdf.options import Options
from srd_data.official import store
from tests.helpers import catalog, now

TEXTS = {
    "ability:weapon-master": "Zebra <b>stripes</b>. Enabler.",
    "cypher:stim": "Level: 1d6\nEffect: Zebra juice.\n1–3 | Fizzy",
    "artifact:angelic-ward": "Level: 1d6 + 2\nEffect: Zebra wings.\nDepletion: 1 in 1d10",
    "descriptor:strong": "Zebra muscles.",
    "focus:masters-weaponry": "Zebra blades.",
}


def ward(**changes):
    return Item.of(catalog().find("artifact", "angelic-ward"), "w", 4).model_copy(update=changes)


@pytest.fixture
def imported(db):
    store.replace(TEXTS)


@pytest.fixture
def ray(owner, imported):
    character = owner.character(items={"w": ward()})
    owner.do(character, "choose_wording", official=1)
    return Character.objects.get(id=character.id)


@pytest.mark.parametrize("key", TEXTS)
def test_the_compendium_shows_it_beside_the_summary_while_it_is_imported(stranger, key):
    url = reverse("entry", args=key.split(":"))
    before = stranger.get(url).text
    store.replace(TEXTS)
    during = stranger.get(url).text
    store.remove()
    assert "Zebra" in during and "<b>stripes" not in during
    assert catalog().find(*key.split(":")).text[:12] in during
    assert "Official wording" not in before + stranger.get(url).text


def test_the_switch_is_offered_only_after_an_import(owner):
    character = owner.character()
    more = character.get_absolute_url() + "?panel=more"
    assert "choose_wording" not in owner.get(more).text
    assert "has not imported" in owner.do(character, "choose_wording", None, official=1).text
    store.replace(TEXTS)
    assert "Use the official wording" in owner.get(more).text


def test_the_sheet_uses_either(owner, ray):
    page = owner.get(ray.get_absolute_url()).text
    for words in ("Zebra &lt;b&gt;stripes", "Zebra juice", "Zebra wings"):
        assert words in page
    assert "Level: 1d6" not in page
    assert page.count("Depletion: 1 in 1d10") == 1
    assert "Zebra" not in owner.do(ray, "choose_wording").text


def test_after_a_removal_the_sheet_has_the_summaries_again(owner, ray):
    store.remove()
    page = owner.get(ray.get_absolute_url()).text
    assert "Zebra" not in page
    assert catalog().find("cypher", "stim").text[:12] in page


@pytest.mark.parametrize("change", [{"text": "Smells of hay."}, {"unidentified": True}])
def test_a_rewritten_or_unidentified_item_keeps_its_text(owner, imported, change):
    character = owner.character(items={"w": ward(**change)})
    assert "Zebra wings" not in owner.do(character, "choose_wording", official=1).text


def test_it_costs_one_query_and_none_unless_chosen(owner, ray):
    def asked():
        with CaptureQueriesContext(connection) as queries:
            owner.get(ray.get_absolute_url())
        return sum("officialtext" in query["sql"] for query in queries)

    assert asked() == 1
    owner.do(ray, "choose_wording")
    assert asked() == 0


def test_it_never_enters_the_character_or_its_file(owner, ray):
    editor = owner.get(ray.get_absolute_url() + "?panel=item&id=w").text
    assert ward().text[:12] in editor.partition("<textarea")[2]
    assert not any("Zebra" in part.split("</textarea")[0] for part in editor.split("<textarea")[1:])
    owner.do(ray, "count_item", id="w", change=1)
    stored = Character.objects.get(id=ray.id)
    assert "Zebra" not in stored.build + stored.play + repr(now(ray).items)
    assert "Zebra" not in owner.get(reverse("export", args=[ray.id, "json"])).text


@pytest.mark.parametrize("state", ["current", "fresh"])
def test_the_pdf_prints_it_and_attaches_a_file_without_it(ray, monkeypatch, state):
    typeset, run = [], document.press.run

    def watched(job, **arguments):
        typeset.append(str(arguments["parts"]))
        return run(job, **arguments)

    monkeypatch.setattr(document.press, "run", watched)
    content = document.write([portable(ray)], Options(state=state))
    for words in ("Zebra <b>stripes", "Zebra juice", "Zebra wings"):
        assert words in typeset[0]
    with pikepdf.open(BytesIO(content)) as pdf:
        (attached,) = (file.get_file().read_bytes() for file in pdf.attachments.values())
    assert json.loads(attached)["name"] == "Ray"
    assert b"Zebra" not in attached

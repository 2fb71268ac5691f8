"""Downloading PDFs."""

from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pikepdf
from django.urls import reverse

from rules.house_rules import HouseRules
from rules.play.state import PlayState
from sheets.formats.exports import FORMATS
from sheets.formats.portable import Portable
from sheets.models import Character
from sheets.pdf import contents
from sheets.pdf.fields import Form
from sheets.pdf.options import Options
from sheets.pdf.reading import read
from tests.helpers import named, ray


def width(response):
    with pikepdf.open(BytesIO(response.content)) as pdf:
        return round(pdf.pages[0].MediaBox[2])


def test_one_click_gives_a_pdf_with_a_sane_name(owner):
    character = owner.character(named('#panic() *x* <b>"'))
    response = owner.get(reverse("pdf", args=[character.id]))
    assert response["Content-Type"] == "application/pdf"
    assert response["Content-Disposition"] == 'attachment; filename="panic-x-b.pdf"'


def test_the_paper_is_remembered(owner):
    url = reverse("pdf", args=[owner.character().id])
    assert width(owner.get(url)) == 612
    assert width(owner.get(url, {"paper": "a4"})) == 595
    assert width(owner.get(url)) == width(owner.get(reverse("blank-pdf"))) == 595
    assert width(owner.get(url, {"paper": "letter"})) == width(owner.get(url)) == 612


def test_an_unknown_option_is_refused(owner):
    response = owner.get(reverse("pdf", args=[owner.character().id]), {"paper": "napkin"})
    assert response.status_code == 422
    assert "Paper must be" in response.text


def test_the_pdf_holds_nothing_that_opens_the_site(owner, gm):
    party = gm.party()
    character = owner.character(party=party)
    Character.objects.filter(id=character.id).update(share_token="a-share-token")
    secrets = (character.id, party.id, party.invitation, "a-share-token", owner.person.username)
    for visitor, url in (
        (owner, reverse("pdf", args=[character.id])),
        (gm, reverse("party-pdf", args=[party.id])),
    ):
        with pikepdf.open(BytesIO(visitor.get(url).content)) as pdf:
            file = pdf.attachments["character-1.json"].get_file().read_bytes()
            everything = file + b"".join(part.unparse(resolved=True) for part in pdf.objects)
        assert b"Ray" in file
        assert not any(secret.encode() in everything for secret in secrets)


def test_the_party_pdf_has_every_finished_member(owner, gm, catalog):
    party = gm.party()
    url = reverse("party-pdf", args=[party.id])
    assert "nothing to print" in gm.get(url).text
    for name, change in {"A": {}, "B": {"claimable": True}, "C": {"finished": False}}.items():
        Character.objects.filter(id=owner.character(named(name), party).id).update(**change)
    assert [one.sheet.name for one in read(gm.get(url).content, catalog)] == ["A", "B"]
    assert owner.get(url).status_code == 404


def test_the_print_page_names_text_that_has_no_font(owner):
    def page(**play):
        return owner.get(reverse("print", args=[owner.character(**play).id])).text

    assert "no font" not in page()
    assert "letters in the notes" in page(notes={"text": "\U0010ff00"})


def test_twenty_at_once_do_not_mix(catalog):
    def round_trip(name):
        one = Portable(named(name), PlayState(), HouseRules(), catalog)
        content = FORMATS["pdf"].write([one])
        with pikepdf.open(BytesIO(content)) as pdf:
            return str(pdf.docinfo.Title), read(content, catalog)[0].sheet.name

    names = [f"Hero {n}" for n in range(20)]
    with ThreadPoolExecutor(20) as pool:
        assert list(pool.map(round_trip, names)) == [(name, name) for name in names]


def test_ink_holds_standing_numbers_and_names_what_is_passing(catalog):
    boost = {"label": "Fury", "effects": [{"attack": "all", "add": 2}, {"stat": "armor", "add": 3}]}
    play = PlayState.model_validate({"conditions": {"c": boost}, "spent": {"might": 5}})
    words = contents.of_sheet(Portable(ray(), play, HouseRules(), catalog), Form(1), Options())
    fists = next(attack for attack in words["attacks"] if attack["name"] == "Unarmed")
    assert (fists["damage"], words["armor"], words["pools"][0]["current"]) == ("2", "0", "12")
    assert any(line.endswith("printed numbers: Fury") for line in words["in-effect"])

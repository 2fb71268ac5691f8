import json
import re
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import reverse
from PIL import Image

from accounts.models import Person
from parties.models import GmNote
from rules.build.record import Build
from rules.house_rules import HouseRules
from sheets import portraits
from sheets.formats import character_file
from sheets.formats.exports import portable
from sheets.models import Character
from sheets.views import importing
from sheets.writes import writing
from tests.compendium.homebrew import imported, walker
from tests.helpers import currents, now, random_build
from tests.sheets.foreign_files import TEXT, actor, item, totals
from tests.sheets.test_pdf_reading import resaved

OONA = json.dumps(actor()).encode()


def upload(visitor, *contents):
    files = [SimpleUploadedFile(f"file-{n}", content) for n, content in enumerate(contents, 1)]
    return visitor.post(reverse("import"), {"file": files})


def form_of(preview):
    boxes = re.findall(
        r'<input type="(\w+)" name="character" value="([^"]+)"([^>]*)>', preview.text
    )
    return {
        "key": re.search(r'name="key" value="([^"]+)"', preview.text)[1],
        "character": [
            value for kind, value, rest in boxes if kind == "hidden" or "checked" in rest
        ],
    }


def bring(visitor, *contents):
    visitor.do(reverse("import"), "confirm", **form_of(upload(visitor, *contents)))
    return list(visitor.person.characters.order_by("name"))


def document(character):
    return character_file.document(portable(Character.objects.get(id=character.id)))


def test_nothing_is_saved_until_confirmed(db):
    newcomer = Client(headers={"host": "localhost"})
    preview = upload(newcomer, OONA)
    assert "Oona Vell" in preview.text and "Speed 13 → 19" in preview.text
    assert not Character.objects.exists() and not Person.objects.exists()
    for _ in range(2):  # a second touch makes no second character
        reply = newcomer.post(reverse("import"), {"op": "confirm", **form_of(preview)})
        assert reply.url == Character.objects.get().get_absolute_url()
    assert "Comet Call" in newcomer.get(reply.url).text


def test_an_imported_character_plays_and_advances(owner):
    [oona] = bring(owner, OONA)
    advance = owner.get(reverse("advance", args=[oona.id])).url
    owner.do(oona, "use", task="ability:imported-from-foundry-comet-call")
    assert currents(now(oona)) == (7, 19, 8)
    owner.do(advance, "buy_step", status=422, step="pools")  # it was ticked in the file
    owner.do(advance, "buy_step", step="effort")
    sheet = now(oona)
    assert (sheet.effort.value, sheet.play.xp, sheet.problems) == (3, 5, [])


def test_a_pdf_restores_the_character_with_what_was_typed_on_it(owner, stranger):
    ray = owner.character(xp=1, notes={"text": "Owes Lin a knife."})
    pdf = owner.get(reverse("pdf", args=[ray.id])).content
    [same] = bring(stranger, pdf)
    assert document(same) == document(ray)
    same.delete()

    def type_on(pdf):
        fields = {str(field.TU): field for field in pdf.Root.AcroForm.Fields}
        fields["Current Might"].V, fields["XP"].V = "9", "4"

    [pencilled] = bring(stranger, resaved(pdf, type_on))
    assert (currents(now(pencilled)), now(pencilled).play.xp) == ((9, 13, 8), 4)


def test_one_bad_file_is_named_and_stops_them_all(owner):
    reply = upload(owner, OONA, b"Dear Ray,")
    assert reply.status_code == 422 and "file-2: This is not a character" in reply.text
    assert form_of(reply)["character"] == []


def test_only_a_preview_can_be_confirmed(owner):
    [ticket] = form_of(upload(owner, OONA))["character"]
    assert "out of date" in owner.do(reverse("import"), "confirm", 422, character=ticket[1:]).text
    assert "Tick at least one" in owner.do(reverse("import"), "confirm", 422).text
    assert not Character.objects.exists()


def test_no_more_is_ticked_than_one_form_can_carry(owner, monkeypatch):
    [ticket] = form_of(upload(owner, OONA))["character"]
    monkeypatch.setattr(importing, "MOST_IN_A_FORM", len(ticket) * 2.5)
    preview = upload(owner, OONA, OONA, OONA)
    assert len(form_of(preview)["character"]) == 2 and "too much to save at once" in preview.text


def test_imported_markup_stays_text(owner):
    attack = "<img src=x onerror=alert(1)>"
    kinds = ("ability", "skill", "attack", "cypher", "equipment", "tag")
    file = actor(
        *(item(kind, attack, f"{attack}&lt;img src=y&gt;") for kind in kinds),
        basic={"descriptor": attack},
        notes=f"</textarea>{attack}&lt;/textarea&gt;&lt;img src=z&gt;",
    )
    content = json.dumps(file | {"name": attack}).encode()
    [character] = bring(owner, content)
    for page in (upload(owner, content), owner.get(character.get_absolute_url())):
        assert "&lt;img src=x" in page.text and not re.search("<img src=[xyz]", page.text)


def test_everything_holds_what_is_mine_and_reads_back(gm, owner, stranger):
    party, picture = gm.party(spells=True), BytesIO()
    mine, draft = gm.character(xp=2), gm.character(Build(answers={"name": ["Draft"]}))
    binned = gm.character(random_build(1)[0])
    gm.do(binned, "bin")
    theirs = owner.character(party=party, notes={"text": "A player's diary"})
    GmNote.objects.create(party=party, about=theirs.id, notes='{"text": "Is the heir"}')
    Image.new("RGB", (8, 8), "red").save(picture, "JPEG")
    with writing(gm.person, character_id=mine.id) as write:
        portraits.store(write.seat(mine.id), picture.getvalue())

    content = gm.get(reverse("everything")).content
    archive = ZipFile(BytesIO(content))
    folders = [name.partition("/")[0] for name in archive.namelist()]
    assert folders == ["README.txt", "characters", "characters", "bin", "parties"]
    run = json.loads(archive.read("parties/1-the-lantern-company.json"))
    assert run["rules"]["spells"] and run["gm_notes"] == [{"about": "Ray", "text": "Is the heir"}]
    text = "".join(archive.read(name).decode() for name in archive.namelist())
    assert not any(s in text for s in ("diary", party.invitation, party.id, mine.watch_token))
    assert "parties/" not in "".join(
        ZipFile(BytesIO(owner.get(reverse("everything")).content)).namelist()
    )

    unfinished, restored = bring(stranger, content)
    assert (unfinished.name, unfinished.finished, restored.finished) == (draft.name, False, True)
    assert document(restored) | {"portrait": ""} == document(mine) | {"portrait": ""}
    assert Image.open(BytesIO(portraits.of(restored))).size == (8, 8)


def test_everything_holds_my_homebrew_and_a_character_outlives_it(gm, stranger):
    pack = imported(gm)
    mine = gm.character(walker(pack), rules=HouseRules(packs=(pack.id,)))
    content = gm.get(reverse("everything")).content
    assert b"Walks the Moon Road" in ZipFile(BytesIO(content)).read("homebrew/moon-road.toml")
    [theirs] = bring(stranger, content)
    assert (
        totals(now(theirs)) == totals(now(mine)) and "Moon Skin" in totals(now(mine))["abilities"]
    )


def test_convert(db, tmp_path, capsys):
    source, target = tmp_path / "pell.txt", tmp_path / "pell.json"
    source.write_text(TEXT, encoding="utf-8")
    call_command("convert", source, format="foundry", output=target)
    assert "Abilities kept as your own: Hive song" in capsys.readouterr().err
    call_command("convert", target)
    assert json.loads(capsys.readouterr().out)["sheet"]["pools"]["intellect"]["value"] == 17
    with pytest.raises(CommandError, match=r"Cannot read .*nothing"):
        call_command("convert", tmp_path / "nothing")
    source.write_text("Dear Ray,")
    with pytest.raises(CommandError, match="not a character"):
        call_command("convert", source)


def test_each_of_200_characters_may_come_in_a_file_of_its_own(owner):
    # Empty files, so that the importer's own answer shows that all of them arrived.
    assert "file-1: This file is empty" in upload(owner, *[b" "] * 200).text
    assert "at most 200 characters" in upload(owner, *[b" "] * 201).text

"""What is on the pages, as poppler reads them.

PDF_SAMPLE=200 checks that many random characters in place of the usual few.
"""

import os
import re
import shutil
import subprocess
from functools import partial
from io import BytesIO
from itertools import combinations
from xml.etree import ElementTree

import pikepdf
import pytest
from PIL import Image

from rules.errors import Refusal
from rules.house_rules import HouseRules
from rules.play.state import Item, PlayState
from sheets import press
from sheets.formats.portable import Portable
from sheets.pdf import lettering
from sheets.pdf.contents import warning
from sheets.pdf.document import write
from sheets.pdf.options import Options
from sheets.press import binding
from sheets.press.typesetting import typeset
from tests.helpers import build_of, catalog, random_build, ray

pytestmark = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler's pdftotext")

SAMPLE = int(os.environ.get("PDF_SAMPLE", 12))
LAYOUTS = ("full", "one-page", "cards", "large")
UNPRINTED_EDGE = 18  # points; what an ordinary printer cannot reach


def character(name="Ray", **play):
    build = ray()
    build.answers["name"] = [name]
    return Portable(build, PlayState.model_validate(play), HouseRules(), catalog())


def random_character(seed, tier):
    packs = list(catalog().packs)
    build, rules = random_build(seed, tier, packs=(packs[seed % len(packs)],))
    return Portable(build, PlayState(), rules, catalog())


def poppler(pdf, mode):
    command = ["pdftotext", mode, "-", "-"]
    return subprocess.run(command, input=pdf, capture_output=True, check=True).stdout


def squeezed(text):
    return re.sub(r"[\s·\u200b\u202a-\u202c]", "", text).lower()


def text_of(pdf):
    return squeezed(poppler(pdf, "-raw").decode())


def says(pdf, *phrases):
    text = text_of(pdf)
    return all(squeezed(phrase) in text for phrase in phrases)


def pages_in(pdf):
    return poppler(pdf, "-raw").count(b"\f")


def assert_tidy(pdf):
    """No word is outside the printable area, on another word, or under a field to write in."""
    with pikepdf.open(BytesIO(pdf)) as opened:
        fields = [
            [list(map(float, widget.Rect)) for widget in page.get("/Annots", ()) if widget.V == ""]
            for page in opened.pages
        ]
    pages = ElementTree.fromstring(poppler(pdf, "-bbox")).findall(".//{*}page")
    for page, rects in zip(pages, fields, strict=True):
        width, height = float(page.get("width")), float(page.get("height"))
        boxes = [("a field", x0, height - y1, x1, height - y0) for x0, y0, x1, y1 in rects]
        for word in page:
            x0, y0, x1, y1 = (float(word.get(side)) for side in ("xMin", "yMin", "xMax", "yMax"))
            air = (y1 - y0) / 4  # a font's box is taller than its letters
            if word.text.lower() != "now":  # the caption inside a Pool's box
                boxes.append((word.text, x0, y0 + air, x1, y1 - air))
        for name, x0, y0, x1, y1 in boxes:
            assert min(x0, y0, width - x1, height - y1) > UNPRINTED_EDGE, name
        for a, b in combinations(boxes, 2):
            across, down = min(a[3], b[3]) - max(a[1], b[1]), min(a[4], b[4]) - max(a[2], b[2])
            assert across < 1 or down < 1, (a, b)


def assert_complete(pdf, sheet, layout):
    # A paragraph may run on to the next page, past the foot of this one.
    text = squeezed(re.sub(r"(?s)Compatible with the.*?\f", "", poppler(pdf, "-raw").decode()))
    things = [*sheet.abilities, *sheet.shifts, *sheet.cyphers, *sheet.artifacts]
    wanted = [thing.name for thing in things]
    if layout != "cards":
        named = (*sheet.skills, *sheet.attacks, *sheet.gear, *sheet.companions)
        wanted += [thing.name for thing in named] + [sheet.sentence, *sheet.story.values()]
        wanted += [thing.text for thing in (*things, *sheet.gear)]
    assert [phrase for phrase in wanted if squeezed(phrase) not in text] == []


@pytest.mark.parametrize("seed", range(SAMPLE))
def test_a_random_character_is_complete_tidy_and_short(seed):
    tier = (1, 6, 2, 1, 6, 3, 1, 6, 4, 5)[seed % 10]
    one = random_character(seed, tier)
    pdf = write([one], Options(paper="a4" if seed % 4 == 3 else "letter"))
    assert_complete(pdf, one.sheet, "full")
    assert_tidy(pdf)
    assert pages_in(pdf) == 2 if tier == 1 else pages_in(pdf) <= 4


@pytest.mark.parametrize("layout", LAYOUTS[1:])
@pytest.mark.parametrize("seed", range(SAMPLE // 6))
def test_the_other_layouts_are_complete_and_tidy(layout, seed):
    tier = (1, 6)[seed % 2]
    one = random_character(seed, tier)
    pdf = write([one], Options(layout=layout))
    assert_complete(pdf, one.sheet, layout)
    assert_tidy(pdf)
    if layout == "one-page" and tier == 1:
        assert pages_in(pdf) == 1


@pytest.mark.parametrize("layout", LAYOUTS)
def test_what_does_not_fit_flows_on(layout):
    kinds = ("cypher", "artifact", "weapon", "item")
    items = [
        Item(id=str(n), name=f"Thing {n} " + "W" * 40, kind=kinds[n % 4], text="Hums. " * n * 7)
        for n in range(24)
    ]
    notes = {"text": "A long tale. " * 400 + "W" * 300 + "\tThe end."}
    one = character("W" * 120, items={item.id: item for item in items}, notes=notes)
    pdf = write([one], Options(layout=layout, reminders=True))
    assert_tidy(pdf)
    assert_complete(pdf, one.sheet, layout)
    printed = one.sheet.cyphers + one.sheet.artifacts if layout == "cards" else items
    assert text_of(pdf).count("hums.") == sum(item.text.count("Hums.") for item in printed)
    assert says(pdf, "The end.") == (layout != "cards")


def test_ray_has_the_reference_documents_numbers():
    pdf = write([character()], Options())
    assert says(pdf, "Ray is a Strong Warrior who Masters Weaponry", "1d6 + 1")
    assert says(pdf, "17 Pool 1 Edge", "13 Pool 1 Edge", "8 Pool 0 Edge")
    assert re.findall(r"effort123456cost(\d)", text_of(pdf)) == ["2", "2", "3"]


def test_being_impaired_is_not_inked_into_the_price_of_effort():
    pdf = write([character(special_damage=1)], Options())
    assert re.findall(r"effort123456cost(\d)", text_of(pdf)) == ["2", "2", "3"]


def test_a_fresh_print_leaves_out_passing_conditions():
    one = character(conditions={"a": {"label": "Dazzled"}})
    assert says(write([one], Options()), "Dazzled")
    assert not says(write([one], Options(state="fresh")), "Dazzled")


def test_extra_pools_power_shifts_companions_and_the_portrait_appear():
    given = ("descriptor:lucky", "focus:controls-beasts")
    build, _ = random_build(1, 1, *given)
    picture = BytesIO()
    Image.new("RGB", (30, 40), "gray").save(picture, "JPEG")
    rules = HouseRules(packs=("superhero",), power_shifts=1)
    one = Portable(build, PlayState(), rules, catalog(), picture.getvalue())
    slot = next(slot for slot in one.sheet.slots.values() if "shift" in slot.id)
    build.answers[slot.id] = ["accuracy"]
    del one.sheet
    pdf = write([one], Options())
    assert says(pdf, "Luck 3", "Companions", "Power shifts Accuracy")
    assert picture.getvalue() in pdf
    assert_tidy(pdf)


@pytest.mark.parametrize(("paper", "size"), [("letter", [612, 792]), ("a4", [595, 842])])
def test_the_blank_sheet_is_two_pages_of_either_paper(paper, size):
    pdf = write([], Options(layout="blank", paper=paper, reminders=True))
    assert_tidy(pdf)
    assert says(pdf, "Rules reminders")
    with pikepdf.open(BytesIO(pdf)) as opened:
        assert [[round(side) for side in page.MediaBox[2:]] for page in opened.pages] == [size] * 2
        assert not opened.attachments


@pytest.mark.parametrize("count", [6, 16])
def test_a_party_comes_behind_a_one_page_roster(count):
    cast = [character(f"Hero {n}") for n in range(count)]
    pdf = write(cast, Options(), "The Lantern Company")
    roster = poppler(pdf, "-raw").decode().split("\f")[0]
    assert all(name in roster for name in ("The Lantern Company", *(c.sheet.name for c in cast)))
    assert pages_in(pdf) == 1 + 2 * count


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_roster_is_tidy_in_every_layout(layout):
    assert_tidy(
        write([character("Ann"), character("Bo")], Options(layout=layout, paper="a4"), "Us")
    )


def test_the_roster_has_xp_and_artifacts_and_no_level_for_what_is_unidentified():
    items = [
        Item(id="a", name="Unidentified cypher", kind="cypher", unidentified=True),
        Item(id="b", name="Storm lantern", kind="artifact", level=7),
        Item(id="c", name="Cracked horn", kind="artifact", level=2, depleted=True),
    ]
    pdf = write([character(xp=37, items={item.id: item for item in items})], Options(), "Us")
    roster = squeezed(poppler(pdf, "-raw").decode().split("\f")[0])
    for phrase in ("Armor XP", "37", "Unidentified cypher", "Storm lantern 7", "horn 2 (depleted)"):
        assert squeezed(phrase) in roster
    assert "?" not in roster
    assert_tidy(pdf)


@pytest.mark.parametrize(
    ("spent", "state", "shown"),
    [
        ({}, "current", ["", "", ""]),
        ({"might": 3}, "current", ["14", "13", "8"]),
        ({"might": 3}, "fresh", ["", "", ""]),
    ],
)
def test_the_pools_are_filled_in_together_or_not_at_all(spent, state, shown):
    with pikepdf.open(BytesIO(write([character(spent=spent)], Options(state=state)))) as pdf:
        assert [str(f.V) for f in pdf.Root.AcroForm.Fields if "_pool_" in str(f.T)] == shown


@pytest.mark.parametrize("count", range(30, 54, 4))
def test_the_spare_lines_of_gear_stay_with_its_last_item(count):
    items = {str(n): Item(id=str(n), name=f"Thing{n}", kind="item") for n in range(count)}
    pdf = write([character(items=items)], Options())
    pages = ElementTree.fromstring(poppler(pdf, "-bbox")).findall(".//{*}page")
    columns = {
        word.text.lower(): (number, float(word.get("xMin")) > 306)
        for number, page in enumerate(pages)
        for word in page
    }
    assert columns["money"] == columns[f"thing{count - 1}"]


@pytest.mark.parametrize("count", range(40, 62, 3))
def test_no_page_holds_only_empty_lines(count):
    items = {str(n): Item(id=str(n), name=f"Thing{n}", kind="item") for n in range(count)}
    last_page = poppler(write([character(items=items)], Options()), "-raw").split(b"\f")[-2]
    assert b"money" in last_page.lower()


def test_too_many_characters_are_refused():
    with pytest.raises(Refusal, match="at most 200"):
        write([character()] * 201, Options())


@pytest.mark.parametrize("paragraphs", [2, 5])
def test_every_page_carries_the_notices(settings, monkeypatch, paragraphs):
    paragraph = "Hosted by the *Tuesday* club. " * 10
    monkeypatch.setattr(settings.CONFIG, "notice", "\n\n".join([paragraph] * paragraphs))
    for layout in LAYOUTS:
        pdf = write([character()], Options(layout=layout))
        assert_tidy(pdf)
        assert text_of(pdf).count("notaffiliated") == pages_in(pdf)
        assert text_of(pdf).count("*tuesday*") == 10 * paragraphs * pages_in(pdf)


@pytest.mark.parametrize(
    "name",
    ['#panic() *x* <b>"', r"\")))#panic()\u{41}\n", "Żaneta Łęcka", "Дмитрий", "山田太郎", "محمد"],
)
def test_a_name_prints_as_typed(name):
    one = character(name)
    if name in ("山田太郎", "محمد") and warning(one):
        pytest.skip("needs the Noto fonts")
    pdf = write([one], Options())
    assert says(pdf, name) or says(pdf, name[::-1])  # poppler gives Arabic in the order drawn
    assert not says(pdf, "no font")


def test_without_a_font_the_pdf_still_comes_and_says_which_text(monkeypatch, caplog):
    run = press.run
    monkeypatch.setattr(press, "run", lambda job, **how: run(job, **how | {"system_fonts": False}))
    monkeypatch.setattr(lettering, "_without_glyphs", lettering._without_glyphs.__wrapped__)
    pdf = write([character("山田", notes={"text": "Привет"})], Options())
    assert says(pdf, "Some letters in the name print as boxes", "U+5C71", "Привет")
    assert "no font" in caplog.text


def test_a_party_is_one_document_for_page_numbers_bookmarks_and_tags():
    content = write([character("Ann"), character("Bo")], Options(), "Us")
    feet = re.findall(r"(\w+) · (\d+)\s*\f", poppler(content, "-raw").decode())
    assert feet == [("Us", "1"), ("Ann", "2"), ("Ann", "3"), ("Bo", "4"), ("Bo", "5")]
    with pikepdf.open(BytesIO(content)) as pdf:
        bookmarks = [
            (b.title, pikepdf.Page(b.destination[0]).index) for b in pdf.open_outline().root
        ]
        assert bookmarks == [("Us", 0), ("Ann", 1), ("Bo", 3)]
        tags = pikepdf.NumberTree(pdf.Root.StructTreeRoot.ParentTree)
        for page in pdf.pages:
            assert {tag.Pg.objgen for tag in tags[page.StructParents] if "/Pg" in tag} == {
                page.obj.objgen
            }
            for field in page.get("/Annots", ()):
                assert tags[field.StructParent].K[0].Obj.objgen == field.objgen


@pytest.mark.parametrize(("layout", "lines"), [("one-page", 70), ("one-page", 110), ("full", 0)])
def test_text_that_is_taller_than_it_looks_still_stays_on_its_page(layout, lines):
    """Short lines, and the widest letters, take more room than a count of letters suggests."""
    wide = {"kind": "cypher", "text": "mmmmmmm wwwwwww " * 20}
    items = {str(n): Item(id=str(n), name=f"Hum {n}", **wide) for n in range(3)}
    one = character(items={} if lines else items, notes={"text": "la\n" * lines})
    pdf = write([one], Options(layout=layout))
    assert pages_in(pdf) == (1 if layout == "one-page" else 2)
    assert_complete(pdf, one.sheet, layout)
    assert_tidy(pdf)


@pytest.mark.parametrize(("advances", "ticked"), [(0, []), (1, ["c1_step_edge"])])
def test_only_a_step_that_is_bought_is_ticked(advances, ticked):
    one = character()
    one.build.answers["tier-1.steps"], one.build.advances = ["edge"], advances
    with pikepdf.open(BytesIO(write([one], Options()))) as pdf:
        assert [str(f.T) for f in pdf.Root.AcroForm.Fields if f.V == "/Yes"] == ticked


def test_a_page_with_no_words_can_be_joined():
    pages = partial(typeset, "letters.typ", {"letters": "a\nb"}, system_fonts=False, tags=True)
    with pages() as whole, pages() as part:
        binding.append(whole, part)
        assert [page.get("/StructParents") for page in whole.pages] == [0, None, 1, 2, None, 3]


@pytest.mark.parametrize("count", range(24, 48, 3))
def test_many_skills_stay_on_the_front_page(count):
    skills = [{"skill": f"lore {n}"} for n in range(count)]
    one = Portable(
        build_of("strong", "warrior", effects=skills), PlayState(), HouseRules(), catalog()
    )
    pdf = write([one], Options())
    assert pages_in(pdf) == 2
    assert_complete(pdf, one.sheet, "full")
    assert_tidy(pdf)

"""The PDF as a form, and as a backup."""

from io import BytesIO

import pikepdf
import pytest
from pikepdf import Dictionary, Name

from rules.errors import Refusal
from rules.house_rules import HouseRules
from rules.play.state import PlayState
from rules.sheet.model import Track
from sheets.formats import character_file
from sheets.formats.portable import Portable
from sheets.pdf.document import write
from sheets.pdf.options import Options
from sheets.pdf.reading import read
from tests.helpers import catalog, random_build, ray

WORN = {"spent": {"might": 5}, "xp": 3, "recoveries_used": 1, "special_damage": 1}


def printed(options=None, **play):
    state = PlayState.model_validate(play)
    return write([Portable(ray(), state, HouseRules(), catalog())], options or Options())


def resaved(content, change, **saving):
    out = BytesIO()
    with pikepdf.open(BytesIO(content)) as pdf:
        change(pdf)
        pdf.save(out, **saving)
    return out.getvalue()


def set_value(pdf, field, value):
    field.V = Name("/Yes" if value else "/Off") if isinstance(value, bool) else value


def filled(content, values, put=set_value):
    """`values` are by each field's label, as a screen reader would announce it."""

    def change(pdf):
        fields = {str(field.TU): field for field in pdf.Root.AcroForm.Fields}
        for label, value in values.items():
            put(pdf, fields[label], value)

    return read(resaved(content, change), catalog())[-1]


def currents(character):
    return [pool.current for pool in character.sheet.stats]


@pytest.mark.parametrize("state", ["current", "fresh"])
@pytest.mark.parametrize("layout", ["full", "one-page", "cards", "large"])
def test_an_untouched_pdf_gives_back_the_same_characters(layout, state):
    play = PlayState.model_validate({**WORN, "notes": {"text": "Zażółć\tgęślą " + "x" * 50}})
    cast = [Portable(b, play, r, catalog()) for b, r in (random_build(1, 1), random_build(2, 6))]
    restored = read(write(cast, Options(layout=layout, state=state)), catalog())
    assert character_file.write(restored) == character_file.write(cast)
    assert layout == "cards" or not any(one.report for one in restored)


def test_fields_show_the_current_state_or_nothing():
    def values(options):
        with pikepdf.open(BytesIO(printed(options, **WORN))) as pdf:
            fields = {str(field.TU): str(field.V) for field in pdf.Root.AcroForm.Fields}
        return {label: value for label, value in fields.items() if value not in ("", "/Off")}

    assert values(Options(state="fresh")) == {}
    assert values(Options()) == {
        "XP": "3",
        "Current Might": "12",
        "Current Speed": "13",
        "Current Intellect": "8",
        "Recovery roll, one action": "/Yes",
        "Impaired": "/Yes",
    }


def test_it_is_tagged_and_bookmarked_and_tabs_in_reading_order():
    with pikepdf.open(BytesIO(printed())) as pdf:
        labels = [str(widget.TU) for widget in pdf.pages[0].Annots]
        assert labels[:5] == [
            *("XP", "Current Might", "Current Speed", "Current Intellect"),
            "Recovery roll, one action",
        ]
        names = [str(field.T) for field in pdf.Root.AcroForm.Fields]
        assert len(set(names)) == len(names)
        assert pdf.Root.MarkInfo.Marked and pdf.pages[0].Tabs == Name.S
        tags = {str(o.get("/S")) for o in pdf.objects if isinstance(o, Dictionary)}
        assert {"/H1", "/H2", "/Table", "/Form"} <= tags and "/Link" not in tags
        (top,) = pdf.open_outline().root
        assert top.title == "Ray"
        assert {"Skills", "Abilities", "Gear"} <= {child.title for child in top.children}


def test_typing_and_ticks_come_back():
    back = filled(
        printed(notes={"text": "Owes Mara."}),
        {
            "Current Might": " 9 ",
            "Current Speed": "0",
            "XP": "7",
            "Money": "1,200",
            "Recovery roll, one action": True,
            "Recovery roll, ten minutes": True,
            "Debilitated": True,
            "Stim is used": True,
            "New cypher 1": "detonation",
            "Level of new cypher 1": "6",
            "New cypher 2": "Odd egg",
            "New gear 1": "Brass key",
            "Notes": "Ключ\rпод ковром",
        },
    )
    sheet = back.sheet
    assert currents(back) == [9, 0, 8]
    assert (sheet.play.xp, sheet.money, sheet.play.recoveries_used) == (7, 1200, 2)
    assert (sheet.track, sheet.play.special_damage) == (Track.DEBILITATED, 1)
    assert [cypher.name for cypher in sheet.cyphers] == ["Detonation", "Detonation", "Odd egg"]
    assert [cypher.level for cypher in sheet.cyphers[1:]] == [6, None]
    assert sheet.gear[-1].name == "Brass key"
    assert sheet.play.notes.text == "Owes Mara.\n\nКлюч\nпод ковром"
    assert back.report == []


def test_on_a_fresh_print_only_what_was_touched_changes():
    back = filled(printed(Options(state="fresh"), **WORN), {"Current Speed": "4"})
    assert currents(back) == [12, 4, 8]
    assert (back.play.xp, back.play.recoveries_used, back.sheet.track) == (3, 1, Track.IMPAIRED)


def test_ticks_can_be_rubbed_out():
    back = filled(printed(**WORN), {"Impaired": False, "Recovery roll, one action": False})
    assert (back.sheet.track, back.play.recoveries_used) == (Track.HALE, 0)


def test_each_character_of_a_party_keeps_its_own_fields():
    cast = [Portable(ray(), PlayState(), HouseRules(), catalog())] * 11

    def change(pdf):
        next(field for field in pdf.Root.AcroForm.Fields if field.T == "c10_xp").V = "5"

    restored = read(resaved(write(cast, Options()), change), catalog())
    assert [one.play.xp for one in restored] == [0] * 9 + [5, 0]


@pytest.mark.parametrize(
    ("values", "might", "said"),
    [
        ({"Current Might": "12 9 6"}, 12, "“12 9 6” could not be used"),
        ({"Current Might": "-2"}, 12, "“-2” could not be used"),
        ({"Current Might": ""}, 12, "was cleared"),
        ({"Current Might": "40"}, 17, "40 is more than it can be"),
        ({"Current Might": "0", "Impaired": False}, 0, "with the Pools at 0 it is impaired"),
        ({"Recovery roll, ten hours": True}, 12, "counted from the first"),
        ({"Extra Effort": True}, 12, "“Extra Effort” is ticked"),
        ({"New skill 1": "Juggling"}, 12, "Juggling” went into the notes"),
        ({"Level of new cypher 1": "4"}, 12, "“4” could not be used"),
        ({"New cypher 1": "x" * 121}, 12, "x” could not be used"),
        ({"Notes": "x" * 50_001}, 12, "x” could not be used"),
    ],
)
def test_what_cannot_be_used_is_reported(values, might, said):
    back = filled(printed(**WORN), values)
    assert currents(back)[0] == might
    assert len(back.report) == 1 and said in back.report[0]


def into_a_parent(pdf, field, value):
    set_value(pdf, field, value)
    field.Parent = pdf.make_indirect(Dictionary())
    for key in ("/T", "/V", "/DV", "/FT"):
        field.Parent[key] = field[key]
        del field[key]


def as_look_or_stream(pdf, field, value):
    if value is True:
        field.AS = Name.Yes
    else:
        field.V = pdf.make_stream(b"\xfe\xff" + value.encode("utf-16-be"))


def as_strings(pdf, field, value):
    field.V = "On" if value is True else value


@pytest.mark.parametrize("put", [into_a_parent, as_look_or_stream, as_strings])
def test_viewers_save_forms_in_their_own_ways(put):
    back = filled(printed(), {"XP": "2", "Impaired": True}, put)
    assert (back.play.xp, back.sheet.track) == (2, Track.IMPAIRED)


@pytest.mark.filterwarnings("ignore::pikepdf.PageCopyWarning")
def test_a_flattened_form_is_noticed():
    (back,) = read(resaved(printed(), lambda pdf: pdf.flatten_annotations()), catalog())
    assert "no form fields" in back.report[0]


def test_a_pdf_that_cannot_be_restored_says_why():
    def spoil(pdf):
        pdf.attachments["character-1.json"] = b"[1"

    def swell(pdf):
        pdf.attachments["character-1.json"] = b" " * 33 * 2**20

    locked = pikepdf.Encryption(user="a", owner="b")
    cases = {
        "no Effortless character": write([], Options(layout="blank")),
        "PDF is damaged": b"%PDF-1.7 and no more",
        "file inside this PDF is damaged": resaved(printed(), spoil),
        "at most 32 MB": resaved(printed(), swell),
        "password": resaved(printed(), lambda pdf: None, encryption=locked),
    }
    for said, content in cases.items():
        with pytest.raises(Refusal, match=said):
            read(content, catalog())


def test_a_viewers_word_for_on_may_be_in_any_encoding():
    def put(pdf, field, value):
        field.V = field.AS = pikepdf.Object.parse(value)

    assert filled(printed(), {"Impaired": b"/S#ED"}, put).sheet.track is Track.IMPAIRED


def test_text_that_is_not_text_is_refused():
    with pytest.raises(Refusal, match="damaged"):
        filled(printed(), {"XP": pikepdf.String(b"\xef\xbb\xbf\xff\xfe")})


@pytest.mark.parametrize(
    ("name", "size", "times", "cause"),
    [("c1_notes", 1_000_000, 5, "4,000,000 characters"), ("other", 1, 50_000, "50,000 fields")],
)
def test_one_field_listed_over_and_over_is_refused(name, size, times, cause):
    def repeat(pdf):
        field = pdf.make_indirect(Dictionary(T=name, V=pdf.make_stream(b"a" * size)))
        pdf.pages[0].Annots = pikepdf.Array([field] * times)

    with pytest.raises(Refusal, match=cause):
        read(resaved(printed(), repeat), catalog())

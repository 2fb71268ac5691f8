"""No file can crash or hang the import, or the sheet that it makes."""

import json
from io import BytesIO
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from rules.errors import Refusal
from rules.house_rules import HouseRules
from rules.play.state import PlayState
from sheets.formats import character_file, imports, limits
from sheets.formats.exports import FORMATS
from sheets.formats.portable import Portable
from tests.helpers import carrying, catalog, ray
from tests.sheets.foreign_files import TEXT, actor, item, read


def own_file(*effects, **changes):
    play = PlayState.model_validate(carrying("medium bladed", "cypher:stim") | {"xp": 3})
    file = character_file.document(Portable(ray(), play, HouseRules(), catalog()))
    file["build"]["additions"] = {"own": {"label": "Own", "effects": list(effects)}}
    return file | changes


def zipped(**files):
    out = BytesIO()
    with ZipFile(out, "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(f"characters/{name}.json", content)
    return out.getvalue()


def nest(depth, count=1):
    inner = nest(depth - 1, count) if depth else {"skill": "x"}
    return {"choose": "c", "label": "C", "count": count, "among": "skills", "then": [inner]}


REFUSED = {
    "empty": (lambda: b" \n", "is empty"),
    "a picture": (lambda: b"\x89PNG\r\n\x1a\n\0\0", "not a character"),
    "a letter": (lambda: "Dear Ray,", "not a character"),
    "other JSON": (lambda: "[1, 2]", "not a character"),
    "cut short": (lambda: json.dumps(own_file())[:300], "cut short at line 1"),
    "a key twice": (lambda: '{"format": 1, "format": 2}', "“format” twice"),
    "newer": (lambda: own_file(format=2, build="who knows"), "newer version of Effortless"),
    "2026": (lambda: own_file(build={"edition": "2026"}), "2026 edition"),
    "too large": (lambda: b" " * (limits.LARGEST_FILE + 1), "at most 16 MB"),
    "too long a text": (lambda: TEXT + "x" * limits.LARGEST_TEXT, "text export holds at most"),
    "too many values": (lambda: "[" + "0," * limits.MOST_VALUES + "0]", "500,000 values"),
    "too deep for Python": (lambda: "[" * 100_000, "nested more than 40"),
    "too deep": (lambda: own_file(nest(30)), "nested more than 40"),
    "too many characters": (lambda: "{}\n" * 201, "at most 200 characters"),
    "too many items": (lambda: actor(*[item("tag", "x")] * 1001), "Items takes at most 1000"),
    "a long number": (lambda: '{"format": ' + "9" * 5000 + "}", "far too long"),
    "choices that multiply": (lambda: own_file(nest(6, count=40)), "4,000 effects"),
    "a horde": (
        lambda: own_file({"companion": "ant", "name": "Ant", "level": 1, "count": 10**9}),
        "go up to 999",
    ),
    "a vast Pool": (lambda: own_file(*[{"stat": "pool.might", "add": 900}] * 2), "up to 999"),
    "a vast note": (lambda: own_file({"note": "N", "text": "x" * 2**21}), "at most 2 MB"),
    "a long name": (lambda: own_file(name="R" * 121), "at most 120"),
    "a bad portrait": (lambda: own_file(portrait="AAAA"), "not a JPEG"),
    "a zip that swells": (lambda: zipped(a=b" " * (limits.LARGEST_FILE + 1)), "at most 16 MB"),
    "a zip in a zip": (lambda: zipped(a=zipped(b=json.dumps(own_file()))), "characters/a.json: "),
    "an empty zip": (lambda: zipped(**{"../x": b"{}"}), "no characters"),
    "a damaged zip": (lambda: zipped(a=b"{}")[:40], "zip is damaged"),
    "a damaged PDF": (lambda: b"%PDF-1.7 and no more", "PDF is damaged"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_refusal_names_its_cause(case):
    make, said = REFUSED[case]
    with pytest.raises(Refusal, match=said):
        read(make())


def test_the_derived_sheet_in_a_file_is_ignored():
    file = own_file()
    file["sheet"]["pools"]["might"]["value"] = 99
    assert read(file).sheet.pools["might"].maximum.value == 17


def test_what_a_database_cannot_hold_is_dropped():
    assert read(own_file(name="R\0ay\ud800")).sheet.name == "Ray?"


def test_several_characters_come_as_lines_or_as_a_list():
    files = [own_file(), actor()]
    for text in ("\n".join(map(json.dumps, files)), json.dumps(files, indent=2)):
        found = imports.read(text.encode(), catalog())
        assert [one.sheet.name for one in found] == ["Ray", "Oona Vell"]


ODDITIES = (None, "", "x", "$x", "🐝", "<b>", "9" * 600, -1, 0, 999, 10**30, 1.5, True, [], [1], {})


def places(value):
    keys = value if isinstance(value, dict) else range(len(value)) if type(value) is list else ()
    for key in keys:
        yield value, key
        yield from places(value[key])


def damaged(seed):
    rng = Random(seed)
    if seed % 3 == 2:
        words = TEXT.split(" ")
        words[rng.randrange(len(words))] = str(rng.choice(("\n", "\n\t", *ODDITIES)))
        return " ".join(words)
    file = own_file({"stat": "armor", "add": 1}, nest(1), sheet=None) if seed % 3 else actor()
    holder, key = rng.choice(list(places(file)))
    holder[key] = rng.choice(ODDITIES)
    return file


def test_a_damaged_file_is_refused_or_opens_whole(owner):
    opened = 0
    for seed in range(150):
        try:
            one = read(damaged(seed))
        except Refusal:
            continue
        character = owner.character(one.build, rules=one.rules, **dict(one.play))
        assert owner.get(character.get_absolute_url()).status_code == 200, seed
        assert FORMATS["foundry"].write([one]) and FORMATS["markdown"].write([one])
        opened += 1
    assert opened > 50

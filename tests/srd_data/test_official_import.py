from zipfile import ZipFile

import pytest
from django.core.management import CommandError

from srd_data.official import docx, store
from tests.srd_data.official_files import filler, paragraph, run, write_docx, write_xml

pytestmark = pytest.mark.django_db
KEYS = ["ability:bash", "ability:wreck"]
BASH = {"ability:bash": "Thump. Action."}


@pytest.fixture
def imported(tmp_path):
    lines = [*filler(), "Bash: Thump. Action.", "Cloud Knitting: Purl one. Action."]
    return run(write_docx(tmp_path / "first.docx", lines))


def test_the_report_counts_each_kind_and_names_what_is_left_on_both_sides(imported):
    assert "Abilities: matched 61 of " in imported
    assert "Foci: matched 0 of " in imported
    assert "Foci with no text in the file: Abides in Stone; " in imported
    assert "Abilities in the file with no entry here: Cloud Knitting\n" in imported
    assert store.texts_for(KEYS) == BASH


def test_importing_again_replaces(imported, tmp_path):
    run(write_docx(tmp_path / "second.docx", [*filler(), "Wreck: Crunch. Action."]))
    assert store.texts_for(KEYS) == {"ability:wreck": "Crunch. Action."}


def test_remove_removes(imported):
    assert run("--remove") == "Removed the official wording.\n"
    assert not store.is_imported()
    assert run("--remove") == "Nothing to remove.\n"


def other_zip(path):
    with ZipFile(path, "w") as archive:
        archive.writestr("notes.txt", "hello")


ENTITY = '<!DOCTYPE d [<!ENTITY e "expanded">]>'
BAD_FILES = {
    "missing": (lambda path: None, "Cannot read"),
    "a folder": (lambda path: path.mkdir(), "Cannot read"),
    "empty": (lambda path: path.touch(), "not a Word document"),
    "plain text": (lambda path: path.write_text("Bash: Thump."), "not a Word document"),
    "another zip": (other_zip, "not a Word document"),
    "broken XML": (lambda path: write_xml(path, "<w:p>"), "is damaged"),
    "an entity": (lambda path: write_xml(path, "<w:t>&e;</w:t>", ENTITY), "document type"),
    "house rules": (lambda path: write_docx(path, ["Wreck: Ours. Action."]), "describes 1 of"),
}


@pytest.mark.parametrize("case", BAD_FILES)
def test_a_wrong_file_gets_one_line_and_changes_nothing(imported, tmp_path, case):
    make, message = BAD_FILES[case]
    make(tmp_path / "bad.docx")
    with pytest.raises(CommandError, match=message) as refusal:
        run(tmp_path / "bad.docx")
    assert "\n" not in str(refusal.value)
    assert store.texts_for(KEYS) == BASH


@pytest.mark.parametrize("limit", ["MOST_BYTES", "MOST_ELEMENTS"])
def test_a_file_that_unpacks_past_a_limit_is_refused(tmp_path, monkeypatch, limit):
    path = write_xml(tmp_path / "big.docx", paragraph("again") * 2000)
    monkeypatch.setattr(docx, limit, 5000)
    assert path.stat().st_size < 5000
    with pytest.raises(CommandError, match="far larger"):
        run(path)


@pytest.mark.parametrize("arguments", [(), ("a.docx", "--remove")])
def test_it_takes_a_file_or_remove(arguments):
    with pytest.raises(CommandError, match="or give --remove"):
        run(*arguments)

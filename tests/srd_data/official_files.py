"""Small Word files, laid out as the reference document is, in sentences of our own."""

from io import StringIO
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.management import call_command

from rules.content.entries import Ability
from tests.helpers import catalog

NAMESPACE = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


def paragraph(line):
    """A tuple is a table's row."""
    if isinstance(line, tuple):
        cells = "".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in line)
        return f"<w:tbl><w:tr>{cells}</w:tr></w:tbl>"
    text = escape(line).replace("\n", "</w:t><w:br/><w:t>")
    return f"<w:p><w:r><w:t>{text}</w:t></w:r></w:p>"


def write_xml(path, body, prolog=""):
    xml = f'{prolog}<w:document xmlns:w="{NAMESPACE}"><w:body>{body}</w:body></w:document>'
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", xml)
    return path


def write_docx(path, lines):
    return write_xml(path, "".join(map(paragraph, lines)))


def filler():
    """Sixty abilities, so that a file passes for the document."""
    names = [entry.name for entry in catalog().all(Ability)[:60]]
    return ["Abilities", *(f"{name}: Something happens. Enabler." for name in names)]


def run(*arguments):
    out = StringIO()
    call_command("import_srd", *map(str, arguments), stdout=out)
    return out.getvalue()

"""One PDF from its parts, with its fields and its character files."""

import json
from io import BytesIO

from pikepdf import Array, AttachedFileSpec, Name, ObjectStreamMode, Pdf

from sheets.pdf.fields import Field, attachment_name
from sheets.press.typesetting import typeset
from sheets.press.widgets import Widgets


def bind(
    parts: list[dict[str, object]],
    system_fonts: bool,
    fields: dict[str, Field],
    files: list[tuple[str, bytes]],
) -> bytes:
    """Parts are set one at a time: Typst needs about 10 MB for each character of a document."""

    def pages_of(part: dict[str, object], pages_before: int) -> Pdf:
        # Users' text travels as JSON and is never read as markup.
        data = json.dumps(part | {"pages-before": pages_before}, ensure_ascii=False)
        return typeset("main.typ", {"data": data}, system_fonts, tags=True)

    out = BytesIO()
    with pages_of(parts[0], 0) as pdf:
        for part in parts[1:]:
            with pages_of(part, len(pdf.pages)) as more:
                append(pdf, more)
        Widgets(pdf).replace_links(fields)
        for number, (who, content) in enumerate(files, 1):
            name, description = attachment_name(number), f"{who}: an Effortless character file"
            pdf.attachments[name] = AttachedFileSpec(
                pdf, content, description=description, filename=name, mime_type="application/json"
            )
        pdf.save(out, fix_metadata_version=False, object_stream_mode=ObjectStreamMode.generate)
    return out.getvalue()


def append(whole: Pdf, part: Pdf) -> None:
    """pikepdf carries pages and bookmarks over, but not the tags of the reading order.

    Both are as Typst wrote them: one tag holds all, and one flat list finds tags by number.
    """
    ours = whole.Root.StructTreeRoot
    taken = int(ours.ParentTreeNextKey)
    for page in part.pages:
        if Name.StructParents in page.obj:  # a page with no words has none
            page.obj.StructParents = taken + int(page.obj.StructParents)
        for link in page.obj.get(Name.Annots, Array()):
            link.StructParent = taken + int(link.StructParent)
    whole.add_pages_from(part)
    theirs = whole.copy_foreign(part.Root.StructTreeRoot)
    numbered = list(theirs.ParentTree.Nums)
    for number, tags in zip(numbered[::2], numbered[1::2], strict=True):
        ours.ParentTree.Nums.extend(Array([taken + int(number), tags]))
    ours.ParentTreeNextKey = taken + int(theirs.ParentTreeNextKey)
    document, chapter = ours.K[0], theirs.K[0]
    chapter.S, chapter.P = Name.Part, document
    document.K.append(chapter)

"""Joining PDFs. pikepdf carries pages and bookmarks over, but not the tags of the reading order."""

from pikepdf import Array, Name, Pdf


def append(whole: Pdf, part: Pdf) -> None:
    """Both are as Typst wrote them: one tag holds all, and one flat list finds tags by number."""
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

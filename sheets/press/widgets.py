"""Form fields. Typst has none, so the layouts draw links, and here each becomes a field.

A link already has its rectangle, and its place in the tags that give the reading and tab order.
"""

from pikepdf import Array, Dictionary, Name, Object, Pdf, Rectangle

from sheets.pdf.fields import TICKED, Field

SCHEME = "field:"
PRINTED = 4
MULTILINE = 1 << 12
LARGEST_FIGURE = 20
DIGIT_WIDTH, DIGIT_HEIGHT = 0.556, 0.7  # Helvetica's, in ems
TICK = b"0.1 G 1.3 w 1 J 1 j 2.2 5 m 4.3 2.5 l 8 7.8 l S"


class Widgets:
    def __init__(self, pdf: Pdf) -> None:
        self.pdf = pdf
        font = Dictionary(
            Type=Name.Font,
            Subtype=Name.Type1,
            BaseFont=Name.Helvetica,
            Encoding=Name.WinAnsiEncoding,
        )
        self.resources = pdf.make_indirect(Dictionary(Font={"/Helv": pdf.make_indirect(font)}))
        self.empty = self._drawing(b"", 10, 10)
        self.ticks = {f"/{TICKED}": self._drawing(TICK, 10, 10), "/Off": self.empty}

    def replace_links(self, fields: dict[str, Field]) -> None:
        tags = self.pdf.Root.StructTreeRoot.ParentTree.Nums
        tag_places = {int(tags[at]): at + 1 for at in range(0, len(tags), 2)}
        placed = Array()
        for page in self.pdf.pages:
            for link in page.obj.get(Name.Annots, Array()):
                name = str(link.A.URI).removeprefix(SCHEME)
                self._convert(link, name, fields[name])
                link.P = page.obj
                tag = tags[tag_places[int(link.StructParent)]]
                tag.S, tag.Alt = Name.Form, fields[name].label
                placed.append(link)
        if len(placed):
            self.pdf.Root.AcroForm = Dictionary(
                Fields=placed, DR=self.resources, DA="/Helv 0 Tf 0 g"
            )

    def _convert(self, link: Object, name: str, field: Field) -> None:
        del link.A, link.Contents
        link.Subtype, link.F, link.T, link.TU = Name.Widget, PRINTED, name, field.label
        # DV keeps what was printed, by which the reader tells what has been touched.
        if field.kind == "tick":
            link.FT, link.AP = Name.Btn, Dictionary(N=self.ticks)
            link.V = link.DV = link.AS = Name(f"/{field.value or 'Off'}")
            return
        box = Rectangle(Array(link.Rect))
        size = min(box.height * 0.7, LARGEST_FIGURE)
        if field.kind == "number":
            size = min(size, box.width / (DIGIT_WIDTH * (len(field.value) + 1)))
            link.Q = 1
        elif field.kind == "lines":
            size, link.Ff = 11, MULTILINE
        else:
            size *= 0.85
        link.FT, link.DA = Name.Tx, f"/Helv {size:.1f} Tf 0 g"
        link.V = link.DV = field.value
        if field.value:
            link.AP = Dictionary(N=self._figure(field.value, size, box))

    def _figure(self, digits: str, size: float, box: Rectangle) -> Object:
        x = (box.width - len(digits) * DIGIT_WIDTH * size) / 2
        y = (box.height - DIGIT_HEIGHT * size) / 2
        text = f"/Tx BMC BT /Helv {size:.1f} Tf {x:.1f} {y:.1f} Td ({digits}) Tj ET EMC"
        return self._drawing(text.encode(), box.width, box.height)

    def _drawing(self, content: bytes, width: float, height: float) -> Object:
        return self.pdf.make_stream(
            content, Subtype=Name.Form, BBox=[0, 0, width, height], Resources=self.resources
        )

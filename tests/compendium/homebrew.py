"""A pack, and the editor's form as a browser would send it."""

from html.parser import HTMLParser

from django.core.files.uploadedfile import SimpleUploadedFile

from srd_data.models import HomebrewPack
from tests.helpers import build_of

MOON_ROAD = """\
[pack]
name = "Moon Road"

[ability.moon-skin]
name = "Moon Skin"
action = "Enabler"
text = "Pale light hardens around you."
effects = [{stat="armor", add=1}, {stat="pool.might", add=3}]

[ability.moon-step]
name = "Moon Step"
cost = "3 Speed"
action = "Action"
effects = [{stat="edge.speed", add=1}]

[focus.walks-the-moon-road]
name = "Walks the Moon Road"
effects = [{gear="weapon", name="Sickle of Night"}]
tiers = [["moon-skin"], ["hover"], [["moon-step", "ward"]], [], [], []]

[equipment.sickle-of-night]
name = "Sickle of Night"
category = "weapon"
weight = "medium"
damage = 5

[creature.moon-hare]
name = "Moon Hare"
level = 2
"""


def upload(visitor, text):
    content = text.encode() if isinstance(text, str) else text
    return visitor.post("/homebrew/import/", {"file": SimpleUploadedFile("pack.toml", content)})


def imported(visitor, text=MOON_ROAD):
    response = upload(visitor, text)
    assert response.status_code == 303, response.text[-1500:]
    return HomebrewPack.objects.get(id=response.url.split("/")[-2])


def walker(pack, tier=1, **answers):
    focus = f"{pack.id}-walks-the-moon-road"
    return build_of("strong", "warrior", focus, tier, answers)


def stored(pack, key):
    kind, _, id = key.partition(":")
    pack.refresh_from_db()
    return pack.contents().entries[f"{kind}:{pack.id}-{id}"]


class Editor(HTMLParser):
    """An open editor page."""

    def __init__(self, visitor, pack, key):
        super().__init__()
        self.visitor, self.url = visitor, f"/homebrew/{pack.id}/{key.replace(':', '/')}/"
        self.show(visitor.get(self.url))

    def show(self, response):
        assert response.status_code == 200
        self.text, self.fields, self._open = response.text, {}, None
        self.feed(self.text.partition("data-autosave")[2].partition("</form>")[0])

    def save(self, changes=None, do="", status=200):
        fields = {**self.fields, **(changes or {}), "do": do}
        response = self.visitor.post(self.url, fields, headers={"hx-request": "true"})
        assert response.status_code == status, response.text[:600]
        if status == 200:
            self.show(response)
        return response.text

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "input" and (given.get("type") != "checkbox" or "checked" in given):
            self.fields.setdefault(given["name"], []).append(given.get("value") or "")
        elif tag in ("select", "textarea"):
            self._select = given["name"]
            self._open = given["name"] if tag == "textarea" else None
            self.fields[given["name"]] = [""] if tag == "textarea" else []
        elif tag == "option" and ("selected" in given or not self.fields[self._select]):
            self.fields[self._select] = [given["value"]]

    def handle_data(self, data):
        if self._open:
            self.fields[self._open][0] += data

    def handle_endtag(self, tag):
        self._open = None

"""The pages of a person's packs."""

from typing import Annotated

from django.db.models.functions import Lower
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe
from pydantic import BaseModel, Field

from accounts.devices import visitor, visitor_or_new_guest
from accounts.models import Person
from compendium.access import catalog_seen_by
from compendium.homebrew import wording
from compendium.homebrew.copying import copy_into
from compendium.homebrew.desk import MOST_BINNED, Desk, add_pack, editing
from compendium.homebrew.updating import characters_behind, update_characters
from compendium.kinds import KIND_NAMES
from rules.build.record import Label
from rules.content.entries import Entry, Pack
from rules.errors import Refusal
from rules.homebrew.checks import EDITABLE
from rules.homebrew.contents import Contents
from rules.homebrew.ids import local, new_pack_id
from sheets.formats.exports import download
from sheets.forms import Operations, parse, submitted
from sheets.models import Character
from sheets.pages import Goto, form_page, go, is_htmx, page
from srd_data import pack_file
from srd_data.access import own_packs, pack_to_edit
from srd_data.models import HomebrewPack

FIRST_PACK = "My homebrew"
on_pack: Operations[Desk] = Operations()


def edit_url(entry: Entry) -> str:
    return reverse("edit-entry", args=[entry.pack, entry.kind, local(entry.id)])


def _start_pack(person: Person, name: str) -> HomebrewPack:
    """A name that is already there is that pack, so a form sent twice makes one."""
    known = own_packs(person).filter(name=name).first()
    return known or add_pack(person, Contents(Pack(id=new_pack_id(), name=name)))


class NewPack(BaseModel):
    name: Label


@form_page
def shelf(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        name = parse(NewPack, request.POST).name
        return go(request, _start_pack(visitor_or_new_guest(request), name).get_absolute_url())
    person = visitor(request)
    packs = person.packs.order_by(Lower("name")).only("name", "binned", "owner") if person else ()
    return page(request, "compendium/homebrew/shelf.html", {"packs": packs})


@require_POST
def import_pack(request: HttpRequest) -> HttpResponse:
    upload = request.FILES.get("file")
    if upload is None:
        raise Refusal("Choose a pack file first.")
    contents = pack_file.read(upload.read(pack_file.LARGEST_FILE + 1))
    return go(request, add_pack(visitor_or_new_guest(request), contents).get_absolute_url())


@require_safe
def export_pack(request: HttpRequest, id: str) -> HttpResponse:
    pack = pack_to_edit(visitor(request), id)
    return download(pack_file.write(pack), pack.name, ".toml", "application/toml")


@require_POST
def copy_entry(request: HttpRequest, kind: str, id: str) -> HttpResponse:
    catalog = catalog_seen_by(visitor(request), f"{kind}:{id}")
    original = catalog.find(kind, id)
    if original is None or kind not in EDITABLE:
        raise Http404
    person = visitor_or_new_guest(request)
    pack_id = request.POST.get("pack") or _start_pack(person, FIRST_PACK).id
    with editing(person, pack_id) as desk:
        copy = copy_into(desk, original, catalog)
    return go(request, edit_url(copy))


@on_pack
def describe(desk: Desk, name: Label, text: Annotated[str, Field(max_length=4000)] = "") -> None:
    desk.contents.pack = desk.contents.pack.model_copy(update={"name": name, "text": text})


@on_pack
def start(desk: Desk, kind: str, name: Label) -> Goto:
    if kind not in EDITABLE:
        raise Refusal("Choose a kind of entry.")
    return Goto(edit_url(desk.start(kind, name)))


@on_pack
def delete(desk: Desk, entry: str) -> Goto:
    desk.delete(desk.entry(entry))
    return Goto(desk.pack.get_absolute_url())


@on_pack
def restore_entry(
    desk: Desk, entry: str, place: Annotated[int, Field(ge=0, le=MOST_BINNED)] = 0
) -> None:
    desk.restore(entry, place)


@on_pack
def undo(desk: Desk) -> None:
    desk.undo()


@on_pack
def bin(desk: Desk) -> Goto:
    desk.pack.binned = True
    return Goto(reverse("homebrew"))


@on_pack
def restore(desk: Desk) -> Goto:
    desk.pack.binned = False
    return Goto(desk.pack.get_absolute_url())


@form_page
def pack(request: HttpRequest, id: str) -> HttpResponse:
    person, data = visitor(request), submitted(request)
    op = data.get("op")
    if op == "erase":
        HomebrewPack.objects.filter(id=pack_to_edit(person, id).id, binned=True).delete()
        return go(request, reverse("homebrew"))
    skipped: set[Character] = set()
    if op == "update_characters":
        skipped = update_characters(pack_to_edit(person, id))
    elif request.method == "POST":
        with editing(person, id, undoable=op != "undo") as desk:
            result = on_pack.run(desk, data)
        if isinstance(result, Goto):
            return go(request, result.url)
    if request.method == "POST" and not is_htmx(request):
        return go(request, request.path)
    desk = Desk(pack_to_edit(person, id))
    parties = (
        desk.pack.owner.parties_run.filter(binned=False).defer("table").order_by(Lower("name"))
    )
    behind = characters_behind(desk.pack)
    context = {
        "pack": desk.pack,
        "contents": desk.contents,
        "papers": desk.papers,
        "catalog": desk.catalog,
        "kinds": KIND_NAMES,
        "editable": wording.KINDS,
        "edit_url": edit_url,
        "parties": parties,
        "behind": behind,
        "tried": skipped.issuperset(behind),
    }
    return page(request, "compendium/homebrew/pack.html", context)

"""The page on which one entry is written."""

import secrets
from functools import partial
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, QueryDict

from accounts.devices import visitor
from compendium.homebrew import guidance, names, wording
from compendium.homebrew.controls import Sent
from compendium.homebrew.desk import Desk, editing
from compendium.homebrew.forms import form_for
from rules.content.entries import Entry
from rules.errors import Refusal
from rules.homebrew import limits
from rules.homebrew.checks import EDITABLE
from sheets.forms import submitted
from sheets.pages import form_page, go, is_htmx, page
from srd_data.access import pack_to_edit

ROOT = "f"


def save(desk: Desk, entry: Entry, data: QueryDict) -> Sent:
    def write(name: str) -> str:
        if not name:
            raise Refusal("Type a name for the new ability first.")
        return desk.start("ability", name).id

    sent = Sent(data, lambda kind, name: names.find(desk.catalog, kind, name), write)
    draft = form_for(entry.kind).read(sent, ROOT, {})
    try:
        limits.check_shape(draft, sent.effects)
    except limits.Fault as fault:
        raise Refusal(f"This entry {fault.problem}.") from fault
    window, papers = sent.text("window")[:16], desk.papers
    if sent.text("version") != desk.version(entry) and papers.windows.get(entry.key) != window:
        desk.keep_in_bin(entry)
        sent.overwrote = True
    before = desk.draft(entry)
    desk.revise(entry, draft)
    if desk.draft(desk.entry(entry.key)) != before:
        papers.windows[entry.key] = window
    if entry.kind == "focus":
        papers.guides.pop(entry.key, None)
        if sent.text("guide") in guidance.CATEGORIES:
            papers.guides[entry.key] = sent.text("guide")
    return sent


@form_page
def edit(request: HttpRequest, id: str, kind: str, entry_id: str) -> HttpResponse:
    person, key, sent = visitor(request), f"{kind}:{id}-{entry_id}", None
    if kind not in EDITABLE:
        raise Http404
    if request.method == "POST":
        data = submitted(request)
        op = data.get("op")
        with editing(person, id, undoable=op == "save") as desk:
            if op == "save":
                sent = save(desk, desk.entry(key), data)
            elif op == "undo":
                desk.undo()
            else:
                raise Refusal("That is not something that this page can do.")
        if key not in desk.contents.entries:
            return go(request, desk.pack.get_absolute_url())
        if not is_htmx(request):
            return go(request, request.path)
    desk = Desk(pack_to_edit(person, id))
    if key not in desk.contents.entries:
        raise Http404
    return page(request, "compendium/homebrew/entry.html", _context(desk, desk.entry(key), sent))


def _mark(sent: Sent | None, name: str, *renewed_by: str) -> str:
    """Part of an element's id. The browser keeps what was typed in it until the id changes."""
    if sent is None or any(button in sent.data for button in renewed_by):
        return secrets.token_hex(4)
    return sent.text(name)[:16]


def _context(desk: Desk, entry: Entry, sent: Sent | None) -> dict[str, Any]:
    draft, guide = desk.draft(entry), desk.papers.guides.get(entry.key, "")
    used = {value for _, value in limits.values(draft) if isinstance(value, str)}
    catalog, focus = desk.catalog, entry.kind == "focus"
    return {
        "pack": desk.pack,
        "entry": entry,
        "catalog": catalog,
        "form": form_for(entry.kind),
        "root": ROOT,
        "draft": draft,
        "unfinished": desk.papers.drafts.get(entry.key),
        "version": desk.version(entry),
        "window": _mark(sent, "window"),
        "layout": _mark(sent, "layout", "remove", "up"),
        "additions": _mark(sent, "additions", "add", "write"),
        "pending": sent.pending if sent else {},
        "overwrote": bool(sent and (sent.overwrote or sent.text("overwrote"))),
        "ability_names": partial(names.ids_by_name, catalog, "ability"),
        "wording": wording,
        "guide": guide,
        "guides": guidance.CATEGORIES,
        "advice": guidance.advice(entry, guide, catalog, used) if focus else [],
    }

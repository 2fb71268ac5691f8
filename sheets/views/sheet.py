"""The play sheet."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from accounts.devices import visitor
from rules.aids import shelf
from rules.errors import Refusal
from rules.play import costs, rolls
from rules.sheet import totals
from rules.sheet.skills import attack_training
from sheets import access, history, operations, table_talk, updates
from sheets.access import Role
from sheets.forms import submitted
from sheets.loading import catalog_for, edited_homebrew, sheet_of
from sheets.models import Character
from sheets.pages import Done, form_page, go, page, submit
from sheets.views import panels
from sheets.views.rows import Rows
from sheets.wording import reworded, wording_for

RECENT = 3


@form_page
def sheet(request: HttpRequest, id: str) -> HttpResponse:
    person, done = visitor(request), Done()
    if request.method == "POST" and person:
        character, _ = access.to_play(person, id)
        done = submit(
            request,
            person,
            lambda write: operations.run(write.seat(id), submitted(request)),
            character.party_id,
            id,
        )
        if redirect := done.redirect(request):
            return redirect
    character, role = access.to_view(person, id, done.character)
    if role.owns and not character.finished and not character.binned:
        return go(request, reverse("build", args=[id]))
    return _show(request, character, role, done)


@require_safe
def shared(request: HttpRequest, token: str) -> HttpResponse:
    return _show(request, access.shared(token), Role.LINK_HOLDER, Done())


def _portrait(character: Character, role: Role) -> str:
    if not character.portrait_version:
        return ""
    query = {"v": character.portrait_version}
    if role is Role.LINK_HOLDER:
        return reverse("shared-portrait", args=[character.share_token], query=query)
    return reverse("portrait", args=[character.id], query=query)


def _show(request: HttpRequest, character: Character, role: Role, done: Done) -> HttpResponse:
    sheet = sheet_of(character)
    catalog = catalog_for(sheet.rules, character)
    sheet = reworded(sheet, catalog, wording_for(character, sheet))
    plays = role.plays and not character.binned
    party = character.party if plays and character.party and not character.party.binned else None
    view = panels.View(request, character, sheet, catalog, role, party)
    view.prompts = table_talk.prompts_for(party.read_table(), character.id) if party else None
    try:
        panel = panels.build(view) if plays else None
    except Refusal as refusal:
        panel = panels.Panel("gone", {"message": str(refusal)})
    context = {
        "view": view,
        "character": character,
        "sheet": sheet,
        "edited": edited_homebrew(character, sheet),
        "updated": totals.in_words(updates.unseen(character)),
        "role": role,
        "plays": plays,
        "party": party,
        "portrait": _portrait(character, role),
        "panel": panel,
        "done": done,
        "pinned": shelf.pinned(view.catalog, sheet.play.pins),
        "events": history.of_character(character.id, RECENT) if plays else [],
        "outcome": rolls.read(sheet.play.roll) if sheet.play.roll else None,
        "effort_costs": {pool.id: costs.effort_costs(sheet, pool.id) for pool in sheet.stats},
        "rows": Rows(sheet, plays),
        "attack_training": attack_training(sheet.modifiers, sheet.rules),
    }
    return page(request, "sheets/sheet.html", context)

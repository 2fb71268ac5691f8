"""The builder's pages. One view draws every step, and takes its forms."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from accounts.devices import visitor
from builder import browsing, fitting, layout, review
from builder.operations import build
from builder.steps import SENTENCE, Step, after, steps_of
from rules.build import answers
from rules.build.record import STEPS_A_TIER
from rules.content.catalog import Catalog
from rules.content.entries import Role, Term
from rules.sheet.derive import derive
from rules.sheet.figures import Figures, differences, figures
from rules.sheet.model import Sheet
from sheets import access, operations
from sheets.forms import parse, submitted
from sheets.loading import catalog_for, edited_homebrew, sheet_of
from sheets.models import Character, Event
from sheets.pages import Done, form_page, go, page, submit
from sheets.writes import Write
from srd_data.access import packs_to_choose


@require_safe
def resume(request: HttpRequest, id: str) -> HttpResponse:
    steps = steps_of(sheet_of(access.to_own(visitor(request), id)), advancing=False)
    first = next((step.id for step in steps.values() if step.open), "review")
    return go(request, reverse("step", args=[id, first]))


@require_safe
def advance(request: HttpRequest, id: str) -> HttpResponse:
    sheet = sheet_of(access.to_own(visitor(request), id))
    return go(request, reverse("step", args=[id, f"tier-{answers.next_round(sheet.build) + 1}"]))


@form_page
def step(request: HttpRequest, id: str, step: str) -> HttpResponse:
    character, done, before = access.to_own(visitor(request), id), Done(), None
    if request.method == "POST":
        before = figures(sheet_of(character))

        def operate(write: Write) -> object:
            write.seat(id).kind = Event.Kind.BUILD
            return operations.run(write.seat(id), submitted(request), build)

        done = submit(request, character.owner, operate, character.party_id, id)
        if redirect := done.redirect(request):
            return redirect
        character, _ = access.to_view(character.owner, id, done.character)
    sheet = sheet_of(character)
    steps = steps_of(sheet, advancing=character.finished)
    if step not in steps:
        if not step.startswith("tier-"):
            raise Http404
        return go(request, reverse("build", args=[id]))
    catalog, shown = catalog_for(sheet.rules, character), figures(sheet)
    filters = parse(browsing.Filters, request.GET)
    kind, _, about = filters.about.partition(":")
    context = {
        "character": character,
        "sheet": sheet,
        "catalog": catalog,
        "edited": edited_homebrew(character, sheet),
        "steps": steps,
        "step": steps[step],
        "next": after(steps, step),
        "done": done,
        "figures": shown,
        "changed": differences(before, shown) if before else {},
        "filters": filters,
        "terms": [
            t for t in catalog.all(Term) if ("tier" if steps[step].round else step) in t.pages
        ],
        "styles": browsing.STYLES,
        "matching": browsing.matching,
        "layout": layout.layout,
        "is_loss": layout.is_loss,
        "best_first": fitting.best_first,
        "try_on": fitting.try_on,
        "about": catalog.find(kind, about) if kind in (*SENTENCE, "flavor") else None,
        **_particulars(character, sheet, steps[step], catalog),
    }
    template = "sentence" if step in SENTENCE else "tier" if steps[step].round else step
    return page(request, f"builder/{template}.html", context)


def _particulars(
    character: Character, sheet: Sheet, step: Step, catalog: Catalog
) -> dict[str, Any]:
    if step.round:
        return _advancement(character, sheet, step, catalog)
    if step.id == "options":
        return {"packs": packs_to_choose(character.owner, catalog)}
    if step.id == "review":
        return {"answers_of": review.lines}
    others: list[Character] = []
    if character.party and step.id in ("focus", "story"):
        others = list(access.members(character.party).exclude(id=character.id))
    taken = {sheet_of(other).build.answer("focus"): other.name for other in others}
    offered = not character.party or "fantasy" in sheet.rules.packs
    return {"others": others, "taken": taken, "roles": catalog.all(Role) if offered else []}


def _advancement(
    character: Character, sheet: Sheet, step: Step, catalog: Catalog
) -> dict[str, Any]:
    def at(advances: int) -> Figures:
        build = sheet.build.model_copy(update={"advances": min(advances, sheet.build.advances)})
        return figures(derive(catalog, build, sheet.play, sheet.rules))

    start = (step.round - 2) * STEPS_A_TIER
    buying = character.finished and step.round == answers.next_round(sheet.build) + 1
    on_offer = answers.steps_on_offer(sheet.build, sheet.rules, sheet.effort.value)
    return {
        "on_offer": on_offer if buying else [],
        "gained": differences(at(start), at(start + STEPS_A_TIER)),
    }

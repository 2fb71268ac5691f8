"""An aid's own page, and a pack's aids together for printing."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from accounts.devices import visitor
from compendium.access import catalog_seen_by
from rules.aids import shelf
from rules.content.entries import Aid
from sheets.aids import OpenAid
from sheets.forms import submitted
from sheets.models import Character
from sheets.pages import form_page, page

OFFERED = 12


@form_page
def aid(request: HttpRequest, kind: str, id: str) -> HttpResponse:
    person, key = visitor(request), f"{kind}:{id}"
    catalog = catalog_seen_by(person)
    if shelf.find(catalog, key) is None:
        raise Http404
    if request.method == "POST":
        opened = OpenAid.of(catalog, submitted(request), key)
        opened.roll(touch="")
        return opened.redirect(request.path)
    places: list[object] = []
    if person:
        own = Character.objects.filter(owner=person, finished=True, binned=False, claimable=False)
        places += person.parties_run.filter(binned=False).only("name")[:OFFERED]
        places += own.only("name").order_by("-changed")[:OFFERED]
    context = {
        "catalog": catalog,
        "opened": OpenAid.of(catalog, request.GET, key),
        "places": places,
    }
    return page(request, "aids/aid.html", context)


@require_safe
def pack(request: HttpRequest, id: str) -> HttpResponse:
    catalog = catalog_seen_by(visitor(request))
    aids = catalog.offered(Aid, frozenset([id]))
    if not aids or id not in catalog.packs:
        raise Http404
    return page(request, "aids/pack.html", {"pack": catalog.packs[id], "aids": aids})

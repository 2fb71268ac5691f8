from collections.abc import Iterator

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe
from pydantic import BaseModel

from accounts.devices import visitor
from compendium.access import catalog_seen_by
from compendium.kinds import KIND_NAMES
from rules.content.catalog import Catalog
from rules.content.cost import parse_cost
from rules.content.entries import Ability, Entry
from rules.content.search import search
from rules.homebrew.checks import EDITABLE
from sheets.forms import parse
from sheets.pages import page
from srd_data.access import own_packs
from srd_data.official.display import blocks_for

A_PAGE = 36


class Filters(BaseModel):
    q: str = ""
    kind: str = ""
    genre: str = ""
    tier: int | None = None
    pool: str = ""
    category: str = ""
    page: int = 1


def _filtered(catalog: Catalog, filters: Filters) -> Iterator[Entry]:
    genre = frozenset([filters.genre])
    for kind in [filters.kind] if filters.kind else KIND_NAMES:
        for entry in catalog.kinds.get(kind, {}).values():
            if filters.genre and not entry.offered_by(genre):
                continue
            if not (filters.tier or filters.pool or filters.category) or _is_such(
                entry, catalog, filters
            ):
                yield entry


def _is_such(entry: Entry, catalog: Catalog, filters: Filters) -> bool:
    return (
        isinstance(entry, Ability)
        and filters.pool in ("", *(parse_cost(entry.cost).pools or ("free",)))
        and filters.category in ("", *entry.categories)
        and filters.tier in (None, *(tier for _, tier in catalog.granters.get(entry.key, ())))
    )


@require_safe
def browse(request: HttpRequest) -> HttpResponse:
    catalog, filters = catalog_seen_by(visitor(request)), parse(Filters, request.GET)
    asked = bool(filters.model_dump(exclude_defaults=True))
    found = search(catalog, filters.q, _filtered(catalog, filters)) if asked else []
    context = {
        "catalog": catalog,
        "filters": filters,
        "asked": asked,
        "found": Paginator(found, A_PAGE).get_page(filters.page),
        "kinds": KIND_NAMES,
    }
    return page(request, "compendium/browse.html", context)


@require_safe
def entry(request: HttpRequest, kind: str, id: str) -> HttpResponse:
    catalog = catalog_seen_by(visitor(request), f"{kind}:{id}")
    found = catalog.find(kind, id)
    if found is None:
        raise Http404
    context = {
        "catalog": catalog,
        "entry": found,
        "editable": kind in EDITABLE,
        "own_packs": dict(own_packs(visitor(request)).order_by("name").values_list("id", "name")),
        "official": blocks_for(found.key),
        "granters": catalog.granters.get(found.key, []),
        "kinds": KIND_NAMES,
    }
    return page(request, "compendium/entry.html", context)

"""Searching the catalog, and the page of one entry."""

from collections.abc import Iterable
from itertools import chain

from django.core.paginator import Paginator
from django.db.models.functions import Lower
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


def _filtered(catalog: Catalog, filters: Filters) -> Iterable[Entry]:
    kinds = [filters.kind] if filters.kind else list(KIND_NAMES)
    entries: Iterable[Entry]
    if filters.tier or filters.pool or filters.category:
        abilities = catalog.all(Ability) if Ability.kind in kinds else []
        entries = (ability for ability in abilities if _is_such(ability, catalog, filters))
    else:
        entries = chain.from_iterable(catalog.kinds.get(kind, {}).values() for kind in kinds)
    genre = frozenset([filters.genre])
    return (entry for entry in entries if entry.offered_by(genre)) if filters.genre else entries


def _is_such(ability: Ability, catalog: Catalog, filters: Filters) -> bool:
    if filters.category and filters.category not in ability.categories:
        return False
    if filters.pool and filters.pool not in (parse_cost(ability.cost).pools or ("free",)):
        return False
    granters = catalog.granters.get(ability.key, ())
    return not filters.tier or any(tier == filters.tier for _, tier in granters)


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
        "own_packs": dict(
            own_packs(visitor(request)).order_by(Lower("name")).values_list("id", "name")
        ),
        "official": blocks_for(found.key),
        "granters": catalog.granters.get(found.key, []),
        "kinds": KIND_NAMES,
    }
    return page(request, "compendium/entry.html", context)

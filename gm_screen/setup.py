"""The page on which a party is set up, and its players invited."""

from typing import Any
from urllib.parse import urlsplit

from django.http import HttpRequest
from django.urls import reverse

from accounts.devices import visitor
from gm_screen.house_rules import BANNABLE
from gm_screen.members import members_of
from gm_screen.pages import gm_page
from gm_screen.qr import qr_code
from parties.models import Party
from rules.content.search import search
from sheets.loading import party_catalog
from srd_data.access import packs_to_choose

FOUND = 12
THIS_COMPUTER = ("127.0.0.1", "localhost", "::1")


@gm_page("gm_screen/setup.html")
def setup(request: HttpRequest, party: Party) -> dict[str, Any]:
    catalog, question = party_catalog(party), request.GET.get("q", "")[:200]
    bannable = (entry for kind in BANNABLE for entry in catalog.kinds[kind].values())
    link = party.invitation and request.build_absolute_uri(reverse("join", args=[party.invitation]))
    return {
        "rules": party.house_rules,
        "members": members_of(party),
        "catalog": catalog,
        "packs": packs_to_choose(visitor(request), catalog),
        "link": link,
        "qr": link and qr_code(link),
        "local": link and urlsplit(link).hostname in THIS_COMPUTER,
        "question": question,
        "found": search(catalog, question, bannable)[:FOUND] if question else [],
        "person": visitor(request),
        "gms": party.gms.count(),
    }

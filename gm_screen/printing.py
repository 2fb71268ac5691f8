"""The whole party in one PDF."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from accounts.devices import visitor
from parties.access import party_to_run
from rules.errors import Refusal
from sheets.access import members
from sheets.formats.exports import portable
from sheets.views.printing import chosen, deliver


@require_safe
def party_pdf(request: HttpRequest, id: str) -> HttpResponse:
    party = party_to_run(visitor(request), id)
    # Ready-made characters that nobody has claimed yet are the ones most worth printing.
    characters = members(party).filter(finished=True)
    if not characters:
        raise Refusal("Nobody is in this party yet, so there is nothing to print.")
    return deliver(request, chosen(request), map(portable, characters), party.name, party=True)

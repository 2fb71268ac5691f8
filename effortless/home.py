from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from accounts import keys
from accounts.devices import visitor
from parties.models import Party
from sheets.models import Character
from sheets.pages import page
from srd_data.loading import built_in


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    person = visitor(request)
    characters: list[Character] = []
    parties: list[Party] = []
    if person:
        listed = Character.objects.select_related("party").defer("build", "play", "party__table")
        owned = listed.filter(owner=person, claimable=False).order_by("-changed")
        characters = [*owned, *listed.filter(lent_to=person, binned=False)]
        parties = list(person.parties_run.defer("table").order_by("-created"))
    joined = {c.party for c in characters if c.party and not c.binned and not c.party.binned}
    context = {
        "person": person,
        "at_risk": person and person.is_guest and not keys.has_code(person),
        "characters": [character for character in characters if not character.binned],
        "running": [party for party in parties if not party.binned],
        "joined": sorted(joined - set(parties), key=lambda party: party.name.casefold()),
        "binned_characters": [character for character in characters if character.binned],
        "binned_parties": [party for party in parties if party.binned],
        "catalog": built_in(),
    }
    return page(request, "effortless/home.html", context)

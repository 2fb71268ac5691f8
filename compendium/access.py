"""Whose homebrew a reader of the compendium sees: their own and their parties', and no other."""

from django.db.models import Q

from accounts.models import Person
from parties.models import Party, parse_rules
from rules.content.catalog import Catalog
from rules.homebrew.ids import is_homebrew
from sheets.loading import catalog_for
from sheets.models import Character
from srd_data.access import live_packs
from srd_data.homebrew import catalog_with
from srd_data.loading import built_in


def catalog_seen_by(person: Person | None, key: str = "") -> Catalog:
    """With an entry's key, it also looks among the copies that the person's characters keep."""
    if person is None:
        return built_in()
    theirs = Q(gms=person) | Q(id__in=person.characters.filter(binned=False).values("party"))
    parties = Party.objects.filter(id__in=Party.objects.filter(theirs, binned=False).values("id"))
    seen = Q(owner=person)
    for rules, gm in parties.values_list("rules", "gms"):
        if ids := list(filter(is_homebrew, parse_rules(rules).packs)):
            seen |= Q(id__in=ids, owner=gm)
    catalog = catalog_with(live_packs().filter(seen))
    kind, _, id = key.partition(":")
    if is_homebrew(id) and not catalog.find(kind, id):
        played = Q(owner=person) | Q(lent_to=person) | Q(party__in=person.parties_run.all())
        keeper = Character.objects.filter(played, build__contains=f'"{key}":').first()
        if keeper:
            return catalog_for(keeper.house_rules, keeper)
    return catalog

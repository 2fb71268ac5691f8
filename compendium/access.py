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
    rows = list(parties.values_list("id", "rules", "gms"))
    running = {party for party, _, gm in rows if gm == person.pk}
    as_gm, as_player = Q(owner=person), Q()
    for party, rules, gm in rows:
        if ids := list(filter(is_homebrew, parse_rules(rules).packs)):
            if party in running:
                as_gm |= Q(id__in=ids, owner=gm)
            else:
                as_player |= Q(id__in=ids, owner=gm)
    played = live_packs().filter(as_player).exclude(as_gm).values_list("id", flat=True)
    catalog = catalog_with(
        live_packs().filter(as_gm | as_player), frozenset(played if as_player else ())
    )
    kind, _, id = key.partition(":")
    if is_homebrew(id) and kind != "creature" and not catalog.find(kind, id):
        kept = Q(owner=person) | Q(lent_to=person) | Q(party__in=person.parties_run.all())
        keeper = Character.objects.filter(kept, build__contains=f'"{key}":').first()
        if keeper:
            return catalog_for(keeper.house_rules, keeper)
    return catalog

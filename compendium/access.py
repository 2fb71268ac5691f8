"""Whose homebrew a reader of the compendium sees: their own and their parties', and no other."""

from django.db.models import Q, QuerySet

from accounts.models import Person
from parties.models import Party, parse_rules
from rules.content.catalog import Catalog
from rules.homebrew.ids import is_homebrew
from sheets.loading import catalog_for
from sheets.models import Character
from srd_data.access import live_packs
from srd_data.homebrew import catalog_with
from srd_data.loading import built_in
from srd_data.models import HomebrewPack
from storage.prepared import prepared


@prepared
def _parties_and_their_gms(person_id: int) -> QuerySet[Party, tuple[str, str, int]]:
    characters = Character.objects.filter(owner=person_id, binned=False)
    theirs = Q(gms=person_id) | Q(id__in=characters.values("party"))
    parties = Party.objects.filter(id__in=Party.objects.filter(theirs, binned=False).values("id"))
    return parties.values_list("id", "rules", "gms")


@prepared
def _any_pack(person_id: int) -> QuerySet[HomebrewPack, tuple[str]]:
    return live_packs().filter(owner=person_id).values_list("id")[:1]


def catalog_seen_by(person: Person | None, key: str = "") -> Catalog:
    """With an entry's key, it also looks among the copies that the person's characters keep."""
    if person is None:
        return built_in()
    catalog = _with_live_packs(person)
    kind, _, id = key.partition(":")
    if is_homebrew(id) and kind != "creature" and not catalog.find(kind, id):
        kept = Q(owner=person) | Q(lent_to=person) | Q(party__in=person.parties_run.all())
        keeper = Character.objects.filter(kept, build__contains=f'"{key}":').first()
        if keeper:
            return catalog_for(keeper.house_rules, keeper)
    return catalog


def _with_live_packs(person: Person) -> Catalog:
    rows = [
        (party, ids, gm)
        for party, rules, gm in _parties_and_their_gms(person.pk)
        if (ids := list(filter(is_homebrew, parse_rules(rules).packs)))
    ]
    if not rows and not _any_pack(person.pk):
        return built_in()
    running = {party for party, _, gm in rows if gm == person.pk}
    as_gm, as_player = Q(owner=person), Q()
    for party, ids, gm in rows:
        if party in running:
            as_gm |= Q(id__in=ids, owner=gm)
        else:
            as_player |= Q(id__in=ids, owner=gm)
    played = live_packs().filter(as_player).exclude(as_gm).values_list("id", flat=True)
    return catalog_with(
        live_packs().filter(as_gm | as_player), frozenset(played if as_player else ())
    )

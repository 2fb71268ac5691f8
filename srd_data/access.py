"""Who may use a homebrew pack: its author, and the parties that its author runs."""

from django.contrib.auth.base_user import AbstractBaseUser
from django.db.models import QuerySet
from django.http import Http404

from rules.content.catalog import Catalog
from rules.content.entries import Pack
from srd_data.homebrew import revisions
from srd_data.models import HomebrewPack


def live_packs() -> QuerySet[HomebrewPack]:
    return HomebrewPack.objects.filter(binned=False)


def own_packs(person: AbstractBaseUser | None) -> QuerySet[HomebrewPack]:
    return live_packs().filter(owner=person.pk) if person else live_packs().none()


def pack_to_edit(person: AbstractBaseUser | None, id: str, lock: bool = False) -> HomebrewPack:
    """To anyone but its author, a pack's own pages do not exist."""
    packs = HomebrewPack.objects.select_for_update() if lock else HomebrewPack.objects.all()
    pack = packs.filter(id=id, owner=person.pk).first() if person else None
    if pack is None:
        raise Http404
    return pack


def packs_to_choose(person: AbstractBaseUser | None, catalog: Catalog) -> dict[str, Pack]:
    """What this person may turn on for a character or party that has this catalog."""
    own = (revision.contents.pack for revision in revisions(own_packs(person)))
    return catalog.packs | {pack.id: pack for pack in own}

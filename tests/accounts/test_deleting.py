from accounts.models import Device, Key, Person
from parties.models import Party
from sheets.models import Character, Event
from srd_data.models import HomebrewPack
from tests.accounts.people import PASSWORD, opens, who
from tests.compendium.homebrew import imported, walker
from tests.helpers import now


def test_deleting_an_account_leaves_nothing_of_it(ada):
    ada.character(), ada.character(party=ada.party())
    ada.do("/p/new/", "found")
    ada.do("/account/", "delete", 422, password=PASSWORD)
    ada.do("/account/", "delete", password=PASSWORD, sure=1)
    assert who(ada) is None
    assert not any(m.objects.exists() for m in (Person, Device, Key, Character, Party, Event))


def test_players_keep_their_characters_and_rules_when_their_only_gm_goes(gm, owner):
    ray = owner.character(party=gm.party(start_tier=2), xp=5)
    gm.do("/account/", "delete", sure=1)
    assert not Party.objects.exists() and opens(owner, ray)
    assert (now(ray).play.xp, Character.objects.get().house_rules.start_tier) == (5, 2)


def test_a_character_outlives_the_author_of_its_homebrew(gm, owner):
    pack = imported(gm)
    hero = owner.character(walker(pack), gm.party(packs=[pack.id]))
    gm.do("/account/", "delete", sure=1)
    assert not HomebrewPack.objects.exists() and opens(owner, hero)
    assert (now(hero).focus.name, now(hero).armor.value) == ("Walks the Moon Road", 1)


def test_a_party_with_another_gm_goes_on_with_its_ready_made_characters(gm, stranger, owner):
    party = gm.party()
    party.gms.add(stranger.person)
    ray, ready, _ = (
        owner.character(party=party),
        gm.character(party=party),
        gm.character(party=party),
    )
    Character.objects.filter(id=ready.id).update(claimable=True)
    Character.objects.filter(id=ray.id).update(lent_to=gm.person)
    gm.do("/account/", "delete", sure=1)
    left = {member.id: member.owner for member in party.members.all()}
    assert left == {ray.id: owner.person, ready.id: stranger.person}
    assert opens(stranger, party) and opens(owner, ray)


def test_open_party_pages_hear_that_a_player_has_gone(gm, owner):
    party = gm.party()
    owner.character(party=party)
    before = Party.objects.get().watch_url
    owner.do("/account/", "delete", sure=1)
    assert Party.objects.get().watch_url != before and opens(gm, party)


def test_emptying_the_bin_asks_first_and_takes_only_what_is_in_it(owner, stranger):
    kept, binned, old, running = owner.character(), owner.character(), owner.party(), owner.party()
    theirs = stranger.character(party=old)
    owner.do(binned, "bin")
    Party.objects.filter(id=old.id).update(binned=True)
    owner.do("/account/", "empty_bin", 409)
    assert Character.objects.count() == 3
    owner.do("/account/", "empty_bin", confirmed=1)
    assert set(Character.objects.all()) == {kept, theirs}
    assert list(Party.objects.all()) == [running]

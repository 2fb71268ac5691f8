from parties.models import Party
from sheets.models import Character
from tests.helpers import Visitor, currents, maximums, now, owned, random_build


def invitation(party):
    return f"/join/{party.invitation}/"


def test_a_character_from_other_rules_is_told_and_loses_nothing(gm, owner):
    build, rules = random_build(1, 1, "descriptor:elf", packs=("fantasy",))
    build.answers["descriptor-2"] = ["strong"]
    elf = owner.character(build, rules=rules.model_copy(update={"two_descriptors": True}))
    before, party = now(elf), gm.party(packs=["horror"])
    assert "Two descriptors: off (was on)" in owner.get(invitation(party)).text
    owner.do(invitation(party), "bring", id=elf.id)
    after = now(elf)
    assert (after.rules.packs, maximums(after), after.skills) == (
        ("horror",),
        maximums(before),
        before.skills,
    )
    assert len(after.notices) == 2


def test_only_your_own_character_can_be_brought(t, stranger, owner):
    stranger.do(invitation(t.party), "bring", id=owner.character().id, status=404)
    stranger.do(invitation(t.party), "claim", id=t.hers.id, status=422)


def test_building_under_the_party_s_rules(gm, owner):
    party = gm.party(start_tier=2, start_cyphers=1)
    gm.do(party, "ban", entry="focus:leads")
    gm.do(party, "preselect", ability="magic-training")
    owner.do(invitation(party), "begin")
    draft = Character.objects.get()
    step = f"/c/{draft.id}/build/focus/"
    assert ">Leads<" not in owner.get(step).text
    owner.do(step, "pick", slot="focus", value="leads", status=422)
    owner.do(step, "pick", slot="type", value="solo", status=422)
    owner.do(step, "set_rules", spells=1, status=422)
    owner.do(step, "pick", slot="type", value="adept")
    assert "Draft" in gm.get(party.get_absolute_url()).text
    owner.do(step, "finish", for_me=1)
    sheet = now(draft)
    assert (sheet.tier, len(sheet.cyphers), sheet.slots["tier-1.type-abilities"].count) == (2, 1, 3)
    gm.do(party, "preselect", ability="magic-training")
    assert ("magic-training" in owned(now(draft)), now(draft).problems) == (True, [])


def test_a_revoked_invitation_is_dead(t, stranger):
    link = invitation(t.party)
    t.gm.do(t.party, "invite")
    assert stranger.get(link).status_code == 404
    stranger.do(link, "begin", status=404)


def test_whoever_leaves_keeps_the_character_and_loses_the_party(t):
    t.ann.do(t.hers, "leave_party")
    t.gm.do(t.party, "remove_member", id=t.his.id, confirmed=1)
    for player, character in ((t.ann, t.hers), (t.bob, t.his)):
        assert player.get(character.get_absolute_url()).status_code == 200
        assert player.get(t.party.get_absolute_url()).status_code == 404
        assert t.gm.get(character.get_absolute_url()).status_code == 404


def test_a_second_gm_s_link_works_once(t, stranger):
    t.gm.do(t.party, "step_down", status=422)
    t.gm.do(t.party, "invite_gm", on=1)
    link = f"/co-gm/{Party.objects.get().gm_invitation}/"
    stranger.do(link, "accept")
    Visitor().do(link, "accept", status=404)
    t.gm.do(t.party, "step_down")
    stranger.do(t.party, "award_xp", who=t.his.id, change=1)
    t.gm.do(t.party, "award_xp", who=t.his.id, change=1, status=404)


def test_a_copied_party_has_fresh_unclaimed_characters(t, stranger):
    t.ann.do(t.hers, "take_damage", amount=5)
    t.gm.do(t.party, "copy_party")
    twin = Party.objects.exclude(id=t.party.id).get()
    asha = twin.members.get(name="Asha")
    assert (
        twin.members.filter(claimable=True).count(),
        currents(now(asha))[0],
        now(asha).play.xp,
    ) == (2, 17, 0)
    stranger.do(invitation(twin), "claim", id=asha.id)
    stranger.do(asha, "copy")
    assert t.ann.get(asha.get_absolute_url()).status_code == 404


def test_ready_made_characters_differ(gm):
    party = gm.party()
    gm.do(party, "make_ready", count=6)
    sheets = [now(character) for character in party.members.all()]
    assert (len({s.focus.id for s in sheets}), len({s.type.id for s in sheets})) == (6, 4)


def test_a_form_that_is_sent_twice_founds_one_party(gm):
    first, second = (gm.post("/p/new/", {"key": "same"}).url for _ in range(2))
    assert first == second == f"/p/{gm.person.parties_run.get().id}/setup/"

import pytest
from django.utils.html import strip_tags

from sheets.models import Character
from tests.helpers import edges, maximums, now, owned, random_build

PICKS = "tier-1.type-abilities"


@pytest.fixture
def draft(owner):
    owner.do("/new/", "begin")
    return Character.objects.get()


def do(owner, character, op, **fields):
    return owner.do(f"/c/{character.id}/build/review/", op, **fields)


def test_surprise_me_opens_a_finished_sheet_in_one_click(client, db):
    response = client.post("/new/", {"op": "surprise"}, follow=True, headers={"host": "localhost"})
    character = Character.objects.get()
    assert response.redirect_chain == [(character.get_absolute_url(), 303)]
    assert (character.finished, now(character).problems, len(character.id)) == (True, [], 22)


def test_a_draft_resumes_where_something_is_open(owner, draft):
    do(owner, draft, "pick", slot="descriptor", value="strong")
    assert owner.get(draft.get_absolute_url(), follow=True).redirect_chain[-1][0].endswith("/type/")


@pytest.mark.parametrize(
    ("points", "message"),
    [
        (7, "1 point too many"),
        (-1, "fewer than 0"),
        ("three", "whole number"),
        ("1.5", "whole number"),
    ],
)
def test_bad_points_are_refused(owner, draft, points, message):
    do(owner, draft, "pick", slot="type", value="warrior")
    response = do(
        owner, draft, "set_points", slot="start/pool", value="might", points=points, status=422
    )
    assert (message in response.text, maximums(now(draft))) == (True, (10, 10, 8))


def test_too_few_points_stop_the_finish_unless_the_gm_allows(owner):
    ray = owner.character()
    do(owner, ray, "set_points", slot="start/pool", value="might", points=1)
    assert "2 points left" in do(owner, ray, "finish", status=422).text
    do(owner, ray, "allow", waiver=now(ray).problems[0].waiver)
    assert do(owner, ray, "finish")["HX-Redirect"] == ray.get_absolute_url()


def test_what_cannot_be_picked_says_why_and_the_gm_can_allow_it(owner):
    ray, slot = owner.character(), f"{PICKS}/improved-edge/e"
    assert "Already above 0" in do(owner, ray, "pick", slot=slot, value="might", status=422).text
    do(owner, ray, "pick", slot=slot, value="might", allowed=1)
    assert (edges(now(ray)), now(ray).problems) == ((2, 0, 0), [])


def test_gear_stays_within_its_allowance(owner):
    ray = owner.character()
    do(owner, ray, "pick", slot="type.warrior/item-inexpensive", value="heavy-handgun", status=422)
    do(owner, ray, "pick", slot="type.warrior/weapon", value="bow", status=422)
    do(
        owner,
        ray,
        "write_in",
        slot="descriptor.strong/weapon",
        text="Anchor",
        kind="heavy bashing",
    )
    assert [a.damage.value for a in now(ray).attacks if a.name == "Anchor"] == [7]


def test_changing_type_keeps_what_is_legal_and_names_the_rest(owner):
    ray = owner.character()
    page = do(owner, ray, "pick", slot="type", value="explorer").text
    assert {"improved-edge", "physical-skills", "trained-without-armor"} <= owned(now(ray))
    assert "no longer fit" in page and "Combat prowess" in page
    do(owner, ray, "pick", slot="type", value="warrior")
    assert (now(ray).problems, maximums(now(ray))) == ([], (17, 13, 8))


def test_finish_for_me_keeps_what_was_chosen(owner, draft):
    do(owner, draft, "pick", slot="focus", value="leads")
    do(owner, draft, "write_in", slot="name", text="Jen")
    do(owner, draft, "finish", for_me=1)
    assert (now(draft).name, now(draft).focus.id, now(draft).problems) == ("Jen", "leads", [])


def test_choose_for_me_touches_only_its_step(owner, draft):
    do(owner, draft, "choose_for_me", step="type")
    assert list(now(draft).build.answers) == ["type"]


def test_a_genre_s_entry_brings_in_its_pack(owner, draft):
    assert "Solo" in owner.get(f"/c/{draft.id}/build/type/", {"genre": "cyberpunk"}).text
    do(owner, draft, "pick", slot="type", value="solo")
    assert (now(draft).rules.packs, now(draft).money, now(draft).currency) == (
        ("cyberpunk",),
        5700,
        "dollars",
    )


def test_a_role_is_one_click(owner, draft):
    do(owner, draft, "take_role", role="bard")
    assert now(draft).type.name == "Speaker"
    assert now(draft).focus.name == "Entertains"


def test_every_step_opens_at_every_tier_with_every_rule(owner):
    character = owner.character(random_build(2, 6)[0])
    switches = dict.fromkeys(("two_descriptors", "customize", "substitutes"), 1)
    do(owner, character, "set_rules", power_shifts=5, packs=["superhero"], **switches)
    do(owner, character, "finish", for_me=1)
    steps = ["descriptor", "type", "focus", "pools", "abilities", "gear", "story", "options"]
    for step in steps + [f"tier-{n}" for n in range(2, 8)]:
        assert owner.get(f"/c/{character.id}/build/{step}/").status_code == 200
    assert len(now(character).descriptors) == 2


@pytest.mark.parametrize(
    ("step", "word", "name"), [("descriptor", "sneaky", "Stealthy"), ("type", "mage", "Adept")]
)
def test_everyday_words_find_things(owner, draft, step, word, name):
    assert f">{name}</button>" in owner.get(f"/c/{draft.id}/build/{step}/", {"q": word}).text


def text_of(owner, character, step, **query):
    page = owner.get(f"/c/{character.id}/build/{step}/", query).text
    return " ".join(strip_tags(page[page.index("<main") :]).split())


def choose(owner, character, answers):
    for slot, values in answers.items():
        for value in values.split():
            do(owner, character, "pick", slot=slot, value=value)


def test_a_focus_card_gives_its_numbers(owner, draft):
    assert "Shroud of Flame (1 Intellect) +2 Armor (fire)" in text_of(owner, draft, "focus")


def test_gear_cards_give_this_character_s_numbers(owner, draft):
    answers = {"type": "warrior", PICKS: "practiced-in-armor combat-prowess"}
    choose(owner, draft, answers)
    slots = {slot.topic: slot for slot in now(draft).slots.values()}
    do(owner, draft, "pick", slot=slots["attack"].id, value="melee")
    armor = text_of(owner, draft, "gear", slot=slots["armor"].id)
    assert "Chainmail Armor 2 · Speed Effort +1" in armor
    assert "Full plate Armor 3 · Speed Effort +2" in armor
    weapons = text_of(owner, draft, "gear", slot=slots["weapon"].id)
    assert "Broadsword Medium · 5 damage" in weapons
    assert "Bow Medium · 4 damage" in weapons


def test_a_weapon_s_card_warns_the_unpracticed(owner, draft):
    choose(owner, draft, {"type": "explorer"})
    cards = text_of(owner, draft, "gear", slot="type.explorer/weapon", q="greatsword")
    assert "6 damage · hindered" in cards and "Not practiced with heavy weapons" in cards


def test_a_full_slot_offers_only_to_take_back(owner):
    ray = owner.character()
    page = owner.get(f"/c/{ray.id}/build/abilities/").text
    assert f"op=pick&amp;slot={PICKS}&amp;" not in page
    assert page.count(f"op=unpick&amp;slot={PICKS}&amp;") == 4


def test_review_nests_each_choice_under_what_brought_it(owner, draft):
    answers = {"type": "warrior", "flavor": "stealth", PICKS: "danger-sense physical-skills"}
    inner = {f"{PICKS}/danger-sense/trade": "bash", f"{PICKS}/physical-skills/s": "running"}
    choose(owner, draft, answers | inner | {"start/pool": "intellect might might"})
    review = text_of(owner, draft, "review")
    assert "From Warrior: Danger Sense (gave up Bash), Physical Skills (Running)" in review
    assert "Points: Might +2, Intellect +1" in review
    assert f"op=pick&amp;slot={PICKS}&amp;value=bash" not in (
        owner.get(f"/c/{draft.id}/build/abilities/").text
    )


def test_the_weapon_that_a_focus_gives_is_the_one_mastered_until_changed(owner, draft):
    gift = "focus.masters-weaponry/weapon"
    choose(owner, draft, {"type": "warrior", "focus": "masters-weaponry"})
    choose(owner, draft, {"type.warrior/weapon": "maul", gift: "broadsword"})
    damage = {attack.name: attack.damage.value for attack in now(draft).attacks}
    assert (damage["Broadsword"], damage["Maul"]) == (5, 6)
    mastery = next(slot for slot in now(draft).slots.values() if slot.topic == "weapons")
    choose(owner, draft, {mastery.id: "maul", gift: "bow"})
    damage = {attack.name: attack.damage.value for attack in now(draft).attacks}
    assert (damage["Bow"], damage["Maul"]) == (4, 7)


def test_passing_over_a_word_of_the_sentence_is_called_skipping(owner, draft):
    def onward():
        return strip_tags(owner.get(f"/c/{draft.id}/build/descriptor/").text)

    assert "Skip&nbsp;to Type" in onward()
    do(owner, draft, "pick", slot="descriptor", value="strong")
    assert "Next: Type" in onward()

"""Abilities and descriptors on which a simple engine fails."""

from random import Random

import pytest

from rules.errors import Refusal
from rules.play import costs, recovery, rolls, tasks, things
from rules.sheet.model import Track
from tests.helpers import (
    again,
    answer,
    attack,
    carrying,
    currents,
    edges,
    has,
    maximums,
    owned,
    plain,
    random_build,
    rank,
    sheet_with,
    slot_from,
    switched,
)

PICKS = "tier-1.type-abilities"


def blocked(slot):
    return {option.value for option in slot.options() if option.blocked}


def test_physical_skills_is_taken_again_with_new_answers():
    sheet = answer(sheet_with(type="warrior"), PICKS, "physical-skills", "physical-skills")
    sheet = answer(sheet, "Physical Skills", "running", "swimming")
    assert blocked(slot_from(sheet, "Physical Skills")) == {"running", "swimming"}
    sheet = answer(sheet, "Physical Skills", "climbing", "jumping")
    assert [rank(sheet, skill) for skill in ("running", "climbing", "balancing")] == [1, 1, 0]


def test_skill_with_attacks_trains_one_class():
    sheet = plain(*has("skill-with-attacks"), play=carrying("medium bladed", "medium bashing"))
    sheet = answer(sheet, "Skill With Attacks", "medium bladed")
    assert [attack(sheet, id).steps.value for id in ("medium-bladed", "medium-bashing")] == [1, 0]


@pytest.mark.parametrize(("count", "cost"), [(0, 3), (1, 2), (2, 1), (3, 0)])
def test_later_armor_training_supersedes_earlier(count, cost):
    training = has(*["practiced-in-armor", "experienced-in-armor", "mastery-in-armor"][:count])
    assert plain(*training, play=carrying("heavy armor")).armor_cost.value == cost


def test_cypher_abilities_give_totals_and_extras():
    uses = has("expert-cypher-use", "adroit-cypher-use")
    assert sheet_with(*uses, type="warrior").cypher_limit.value == 4
    assert sheet_with(*uses, *has("magical-repertoire"), type="warrior").cypher_limit.value == 6


def test_bonus_cypher_app_may_be_traded_for_a_later_ability():
    sheet = answer(sheet_with(type="solo", tier=3), "tier-2.type-abilities", "bonus-cypher-app")
    sheet = answer(sheet, "tier-3.type-abilities", "expert-cypher-use")
    assert sheet.cypher_limit.value == 4
    assert answer(sheet, "tier-3.swap-out", "bonus-cypher-app").cypher_limit.value == 3


def test_improved_edge_needs_an_edge_of_0():
    sheet = answer(sheet_with(*has("improved-edge"), type="adept"), "Improved Edge", "might")
    assert edges(sheet) == (1, 0, 1)
    with pytest.raises(Refusal, match="Already above 0"):
        answer(sheet_with(*has("improved-edge"), type="adept"), "Improved Edge", "intellect")


def test_greater_skill_with_attacks_specializes_the_trained():
    sheet = plain(
        *has("skill-with-attacks", "greater-skill-with-attacks"), play=carrying("medium bladed")
    )
    sheet = answer(sheet, "Skill With Attacks", "medium bladed")
    sheet = answer(sheet, "Greater Skill With Attacks", "medium bladed")
    assert attack(sheet, "medium-bladed").steps.value == 2


def test_task_specialization_trains_or_specializes():
    for effects, expected in (([], 1), ([{"skill": "climbing"}], 2)):
        sheet = answer(
            plain(*effects, *has("task-specialization")), "Task Specialization", "climbing"
        )
        assert rank(sheet, "climbing") == expected


def test_mastery_with_defense_needs_training_first():
    sheet = sheet_with(type="warrior", tier=5)
    assert "mastery-with-defense" in blocked(sheet.slots["tier-5.type-abilities"])
    sheet = answer(
        answer(sheet, "tier-2.type-abilities", "skill-with-defense"),
        "Skill With Defense",
        "might defense",
    )
    sheet = answer(sheet, "tier-5.type-abilities", "mastery-with-defense")
    assert blocked(slot_from(sheet, "Mastery With Defense")) == {
        "speed defense",
        "intellect defense",
    }
    assert rank(answer(sheet, "Mastery With Defense", "might defense"), "might defense") == 2


def test_golem_body_blocks_speed_defense_training():
    sheet = plain(*has("trained-without-armor", "golem-body"))
    assert (rank(sheet, "speed defense"), maximums(sheet)[0], sheet.armor.value) == (0, 15, 1)


def test_flex_skill_is_chosen_daily_and_never_specializes():
    sheet = plain(*has("flex-skill"), {"skill": "climbing"})
    assert rank(answer(sheet, "Flex Skill", "climbing"), "climbing") == 1
    sheet.play.daily.clear()
    sheet = answer(again(sheet), "Flex Skill", "stealth")
    assert rank(sheet, "stealth") == 1
    recovery.new_day(sheet)
    assert rank(again(sheet), "stealth") == 0


def test_blessings_have_their_own_costs_and_skills():
    sheet = answer(plain(*has("blessing-of-the-gods")), "Blessing of the Gods", "nature", "death")
    assert rank(sheet, "botany") == 1
    assert "2 Intellect" in [ability.cost for ability in sheet.abilities]


def test_a_focus_can_name_the_blessing():
    sheet = sheet_with(focus="made-a-deal-with-death")
    assert any(ability.name.startswith("Death") for ability in sheet.abilities)
    assert not any(slot.source == "Blessing of the Gods" for slot in sheet.slots.values())


def test_power_armor_offers_two_options_of_one_ability():
    sheet = sheet_with(focus="wears-power-armor", tier=6)
    slot = next(
        s for s in sheet.slots.values() if s.id.startswith("focus.wears-power-armor/tier-6")
    )
    names = [
        {a.name for a in answer(again(sheet), slot.id, o.value).abilities} for o in slot.options()
    ]
    assert [("Jet-Assisted Flight" in n, "Cypher Pod" in n) for n in names] == [
        (True, False),
        (False, True),
    ]


def test_turns_decay_to_growth_remembers_its_earlier_choice():
    sheet = sheet_with(focus="turns-decay-to-growth", tier=4)
    slot = next(
        s for s in sheet.slots.values() if len(s.options()) == 2 and s.id.startswith("focus.")
    )
    branches = [owned(answer(again(sheet), slot.id, option.value)) for option in slot.options()]
    found = {("necromancy" in b, "greater-necromancy" in b, "rewind-rot" in b) for b in branches}
    assert found == {(True, True, False), (False, False, True)}


def test_a_focus_may_ask_for_two_of_three_or_a_choice_beside_a_grant():
    inked = sheet_with(focus="inks-spells-on-skin", tier=6).slots.values()
    assert any(
        slot.count == 2 and len(slot.options()) == 3
        for slot in inked
        if slot.id.startswith("focus.")
    )
    walker = sheet_with(focus="walks-the-wasteland", tier=3)
    assert any("/tier-3/" in id for id in walker.slots)
    assert any(ability.tier == 3 for ability in walker.abilities)


def test_improved_companion_goes_to_4_and_then_up():
    sheet = plain(*has("beast-companion", "improved-companion"))
    assert sheet.companions[0].level.value == 4
    twice = sheet_with(*has("improved-companion"), focus="controls-beasts", tier=5)
    twice.build.additions["test"].tier = 5
    assert again(twice).companions[0].level.value == 5


def test_expert_follower_brings_a_level_3_follower_with_tasks():
    sheet = plain(*has("expert-follower"))
    sheet = answer(sheet, "Expert Follower", slot_from(sheet, "Expert Follower").options()[0].value)
    sheet = answer(sheet, "Expert Follower", "stealth")
    assert [(c.level.value, c.tasks) for c in sheet.companions] == [(3, ["Stealth"])]


def test_a_follower_gains_a_level_every_two_tiers():
    follower = {"companion": "squire", "name": "Squire", "level": 2, "follower": True}
    assert [plain(follower, tier=t).companions[0].level.value for t in (1, 2, 3, 5)] == [2, 2, 3, 4]


def test_beast_form_grows_with_its_upgrades():
    sheet = plain(*has("beast-form", "greater-beast-form"))
    assert maximums(sheet) == (10, 10, 10)
    beast = switched(sheet, "beast-form")
    assert (maximums(beast), edges(beast)) == ((18, 14, 10), (2, 2, 0))


def test_enlarge_is_repaid_and_spills_into_speed():
    big = switched(plain(*has("enlarge")), "enlarge")
    assert currents(big)[0] == 14
    costs.shift(big, "might", -12)
    assert currents(switched(again(big), "enlarge", on=False)) == (0, 8, 10)


def test_only_one_frenzy_is_on_and_it_stops_intellect_spending():
    sheet = switched(plain(*has("frenzy", "greater-frenzy")), "frenzy")
    assert edges(sheet) == (1, 1, 0)
    assert (
        "cannot spend" in tasks.plan(sheet, tasks.Attempt(task="stat:intellect", effort=1)).blocked
    )
    assert edges(switched(sheet, "greater-frenzy")) == (2, 2, 0)


def test_luck_pays_first_refills_with_rest_and_never_injures():
    sheet = plain(descriptor="lucky", play={"xp": 1})
    rolls.roll(
        sheet, tasks.plan(sheet, tasks.Attempt(task="stat:might", effort=1, spare=3)), Random(0), 2
    )
    rolls.reroll(sheet, sheet, Random(0), 9)
    sheet = again(sheet)
    assert (currents(sheet), sheet.pools["luck"].current, sheet.track) == (
        (10, 10, 10),
        0,
        Track.HALE,
    )
    assert rolls.read(sheet.play.roll).total == 12
    recovery.rest(sheet, Random(0), 1)
    assert again(sheet).pools["luck"].current == 2


def test_stored_energy_is_a_pool_that_rest_does_not_fill():
    sheet = plain(*has("store-energy"), play={"spent": {"siphon": 3}})
    recovery.rest(sheet, Random(0), 6)
    assert (again(sheet).pools["siphon"].current, sheet.track) == (0, Track.HALE)


def test_three_or_five_recovery_rolls():
    assert [r.rest for r in plain(*has("golem-healing")).recoveries] == [
        "ten-minutes",
        "hour",
        "ten-hours",
    ]
    assert len(plain(*has("crystalline-body")).recoveries) == 3
    assert [r.rest for r in plain(descriptor="resilient").recoveries][:3] == [
        "action",
        "action",
        "ten-minutes",
    ]


def test_rest_restores_only_a_machine_s_intellect():
    sheet = plain(
        descriptor="artificially-intelligent", play={"spent": {"might": 3, "intellect": 3}}
    )
    recovery.rest(sheet, Random(0), 6)
    assert again(sheet).play.spent == {"might": 3}


def test_hardy():
    sheet = plain({"stat": "effort", "add": 1}, descriptor="hardy", play={"special_damage": 1})
    assert [r.time for r in sheet.recoveries] == [
        "one action",
        "five minutes",
        "thirty minutes",
        "five hours",
    ]
    assert (sheet.track, sheet.acts_as) == (Track.IMPAIRED, Track.HALE)
    assert (costs.effort_costs(sheet, "might"), costs.effort_costs(sheet, "speed")) == (
        [3, 5],
        [4, 6],
    )


def test_powered_armor_belongs_to_a_suit_that_comes_off():
    sheet = plain(*has("powered-armor", "field-reinforced-armor"))
    assert (sheet.armor.value, sheet.armor_cost.value) == (3, 0)
    things.put_to_use(sheet, sheet.items[0].id, on=False)
    assert again(sheet).armor.value == 0


def test_a_species_offers_abilities_for_a_tier_or_for_xp():
    sheet = sheet_with(
        descriptor="risen", type="warrior", tier=2, answers={"tier-1.steps": ["other"]}
    )
    sheet = answer(sheet, "Other Option", "type")

    def offered(id):
        return {option.value for option in sheet.slots[id].options() if option.origin == "Risen"}

    assert not offered(PICKS)
    assert offered("tier-2.type-abilities") == offered("tier-1.steps/other/option/type") != set()


def test_a_mutant_s_rolls_are_stored():
    answers = random_build(3, 1, "descriptor:mutant")[0].answers
    mutations = {id for id in owned(sheet_with(answers=answers)) if id.startswith("mutation-")}
    stored = {f"mutation-{value}" for values in answers.values() for value in values}
    assert len(mutations) >= 2 and mutations <= stored

"""One test for each row of docs/rulings.md."""

from random import Random

import pytest

from gm_screen.encounters import order
from parties.table import Answer, Call, Foe, Table
from rules.content.entries import Ability, Cantrip, Equipment, PowerShift, Type
from rules.errors import Refusal
from rules.play import costs, damage, experience, recovery, tasks, things, using
from rules.play.state import ArcProgress, Item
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
    rank,
    sheet_with,
    slot_from,
)

PICKS = "tier-1.type-abilities"
EFFORT_2 = {"stat": "effort", "add": 1}


def values(sheet, slot):
    return {option.value for option in sheet.slots[slot].options() if not option.blocked}


def with_other(round_, *options, tier=None, **build):
    steps = {f"tier-{round_}.steps": ["other"]} | build.pop("answers", {})
    sheet = sheet_with(type="warrior", tier=tier or round_ + 1, answers=steps, **build)
    return answer(sheet, f"tier-{round_}.steps/other/option", *options)


def test_1_armor_adds_1_2_or_3_a_level():
    suits = [carrying(f"{weight} armor") for weight in ("light", "medium", "heavy")]
    assert [costs.effort_costs(plain(play=suit), "speed") for suit in suits] == [[4], [5], [6]]
    assert plain(play=suits[0], rules={"armor_surcharge": True}).armor_cost.value == 2


def test_2_plate_and_scale_cost_3(catalog):
    ids = ("full-plate", "scale-armor", "elven-chainmail")
    assert [Item.of(catalog.named(Equipment, id), "").armor_cost for id in ids] == [3, 3, 0]


def test_3_armor_training_does_not_add_up_but_advancement_does():
    cheaper, training = (
        {"stat": "armor_cost", "add": -1},
        has("practiced-in-armor", "experienced-in-armor"),
    )
    assert plain(*training, play=carrying("heavy armor")).armor_cost.value == 1
    assert plain(*training, cheaper, cheaper, play=carrying("heavy armor")).armor_cost.value == 0


def test_4_a_missing_prerequisite_warns():
    sheet = answer(
        sheet_with(type="warrior", tier=3), "tier-3.type-abilities", "experienced-in-armor"
    )
    assert "builds on Practiced in Armor" in sheet.notices[0]
    strict = sheet_with(type="warrior", tier=3, rules={"prerequisites": True})
    assert "experienced-in-armor" not in values(strict, "tier-3.type-abilities")


def test_5_two_suits_give_the_best_armor_and_the_worst_cost():
    sheet = plain(*has("ward"), play=carrying("equipment:elven-chainmail", "light armor"))
    assert (sheet.armor.value, sheet.armor_cost.value) == (3, 1)


def test_6_other_replaces_any_one_step():
    steps = ["skill", "other", "pools", "edge"]
    assert (
        not answer(sheet_with(type="warrior", tier=2), "tier-1.steps", *steps)
        .slots["tier-1.steps"]
        .left
    )
    with pytest.raises(Refusal, match="place of the skill step"):
        answer(
            sheet_with(type="warrior", tier=2, rules={"other_replaces_skill": True}),
            "tier-1.steps",
            *steps,
        )


def test_7_the_other_focus_ability_can_be_bought_from_tier_3():
    stone = {
        "focus": "abides-in-stone",
        "answers": {"focus.abides-in-stone/tier-3/ability": ["golem-stomp"]},
    }
    with pytest.raises(Refusal, match="From tier 3"):
        with_other(2, "focus", **stone)
    assert values(with_other(5, "focus", **stone), "tier-5.steps/other/option/focus") == {
        "weaponization"
    }
    assert "mind-surge" in values(
        with_other(6, "focus", **stone), "tier-6.steps/other/option/focus"
    )


def test_8_other_options_stack():
    first = {"tier-1.steps": ["other"], "tier-1.steps/other/option": ["recovery"]}
    assert with_other(2, "recovery", answers=first).recovery_bonus.value == 3 + 2 + 2


def test_9_steps_go_on_after_tier_6():
    steps = {f"tier-{round_}.steps": ["effort"] for round_ in range(1, 6)}
    sheet = sheet_with(type="warrior", tier=6, answers=steps, play={"xp": 20})
    with pytest.raises(Refusal, match="stops at 6"):
        experience.buy_step(again(sheet), "effort")
    for step in ("pools", "edge", "skill", "other"):
        experience.buy_step(sheet, step)
    assert (again(sheet).tier, again(sheet).effort.value) == (6, 6)


def test_10_a_bought_ability_is_of_the_tier_held_when_buying():
    offered = values(with_other(2, "type", tier=5), "tier-2.steps/other/option/type")
    assert {"bash", "reload"} <= offered
    assert "fury" not in offered


def test_11_a_flavor_ability_is_traded_one_for_one():
    sheet = sheet_with(type="warrior", tier=2, answers={"flavor": ["stealth"]})
    sheet = answer(answer(sheet, PICKS, "danger-sense"), f"{PICKS}/danger-sense/trade", "bash")
    assert "bash" not in values(sheet, "tier-2.type-abilities")
    assert answer(sheet, PICKS, "bash").slots[f"{PICKS}/danger-sense/trade"].rejected
    merged = sheet_with(
        type="warrior", answers={"flavor": ["stealth"]}, rules={"merge_flavors": True}
    )
    assert f"{PICKS}/danger-sense/trade" not in answer(merged, PICKS, "danger-sense").slots


def test_12_shared_cyberpunk_abilities_only_widen_the_list():
    sheet = answer(
        sheet_with(type="warrior", rules={"packs": ["cyberpunk"]}), PICKS, "optical-hack"
    )
    assert "optical-hack" in owned(sheet)
    assert not any(id.endswith("/trade") for id in sheet.slots)


def test_13_one_lower_type_ability_is_swapped_for_another():
    sheet = answer(sheet_with(type="warrior", focus="leads", tier=2), PICKS, "bash")
    assert values(sheet, "tier-2.swap-out") == {"bash"}
    sheet = answer(sheet, "tier-2.swap-out", "bash")
    assert "reload" not in values(sheet, "tier-2.swap-in")
    assert owned(answer(sheet, "tier-2.swap-in", "swipe")) & {"bash", "swipe"} == {"swipe"}


def test_14_a_pick_that_the_focus_gives_is_made_again():
    sheet = sheet_with(
        type="adept", focus="controls-gravity", tier=2, answers={"tier-2.type-abilities": ["hover"]}
    )
    slot = sheet.slots["tier-2.type-abilities"]
    assert ([option.value for option in slot.rejected], slot.left) == (["hover"], slot.count)
    assert [ability.copies for ability in sheet.abilities if ability.id == "hover"] == [1]


def test_15_a_focus_that_grants_an_ability_twice_counts_both():
    sheet = sheet_with(type="warrior", focus="uses-wild-magic", tier=4)
    assert [a.copies for a in sheet.abilities if a.id == "expanded-repertoire"] == [2]


def test_16_skill_with_defense_repeats_with_another_target():
    sheet = answer(
        sheet_with(type="warrior", tier=2), "tier-2.type-abilities", *["skill-with-defense"] * 2
    )
    sheet = answer(sheet, "Skill With Defense", "might defense")
    assert values(sheet, slot_from(sheet, "Skill With Defense").id) == {
        "speed defense",
        "intellect defense",
    }


@pytest.mark.parametrize(
    ("ranks", "result"),
    [("t i", 0), ("t t t", 2), ("t t t i", 2), ("s i", 1), ("i i", -1)],
)
def test_17_training_minus_inabilities(ranks, result):
    names = {"t": "trained", "s": "specialized", "i": "inability"}
    assert (
        rank(plain(*({"skill": "lore", "rank": names[r]} for r in ranks.split())), "lore") == result
    )


def test_17_inabilities_stack_by_house_rule():
    twice = [{"skill": "lore", "rank": "inability"}] * 2
    assert rank(plain(*twice, rules={"inabilities_stack": True}), "lore") == -2


def test_18_a_hindrance_stands_outside_the_clamp():
    sheet = plain({"skill": "lore", "rank": "inability"}, {"roll": "lore", "hinder": 1})
    assert (sheet.skills[0].rank, sheet.skills[0].steps.value) == (-1, -2)


def test_19_equal_names_merge_and_others_are_linked_by_hand():
    assert (
        rank(
            answer(
                sheet_with(
                    descriptor="strong", type="warrior", answers={PICKS: ["physical-skills"]}
                ),
                "Physical Skills",
                "jumping",
            ),
            "jumping",
        )
        == 2
    )
    sheet = plain({"skill": "lying"}, {"skill": "social interaction"})
    linked = tasks.Attempt(task="skill:lying", switches=["Test|social interaction|"])
    assert (sheet.skills[0].steps.value, tasks.plan(sheet, linked).steps.value) == (1, 2)


def test_20_the_skill_step_trains_an_ability_but_no_attack_or_defense():
    sheet = sheet_with(
        type="adept", tier=2, answers={"tier-1.steps": ["skill"], PICKS: ["onslaught"]}
    )
    for refused in ("speed defense", "sword attacks"):
        with pytest.raises(Refusal, match="cannot be trained"):
            answer(sheet, "Skill Training", refused)
    assert attack(answer(sheet, "Skill Training", "onslaught"), "force-ray").steps.value == 1


def test_21_an_unfamiliar_weapon_is_hindered_once():
    def steps(*effects):
        sheet = sheet_with(*effects, type="adept", play=carrying("heavy bladed"))
        return attack(sheet, "heavy-bladed").steps.value

    trained = {"attack": "heavy bladed", "rank": "trained"}
    assert (steps(), steps({"practice": ["heavy"]}), steps(trained)) == (-1, 0, 0)


def test_22_impairment_is_by_the_level_and_stacks_with_armor():
    sheet = plain(EFFORT_2, play=carrying("light armor") | {"special_damage": 1})
    assert costs.effort_costs(sheet, "speed") == [5, 9]


def test_23_hardy_pays_once_a_roll_and_risen_by_the_level():
    assert costs.effort_costs(plain(EFFORT_2, descriptor="hardy"), "speed") == [4, 6]
    assert costs.effort_costs(plain(EFFORT_2, descriptor="risen"), "speed") == [4, 7]


def test_24_edge_applies_once_a_stat():
    both = [{"stat": f"edge.{stat}", "add": 1} for stat in ("might", "speed")]
    sheet = plain(*both, *has("misdirect"))
    attempt = tasks.Attempt(task="ability:misdirect", stat="might", effort=1, initial_cost=1)
    assert tasks.plan(sheet, attempt).points == {"might": 3, "speed": 2}


def test_25_free_effort_passes_the_score_but_not_six():
    sheet = plain({"roll": "might", "free_effort": 1})
    steps = [
        tasks.plan(sheet, tasks.Attempt(task="stat:might", **a)).steps.value
        for a in ({}, {"effort": 1}, {"effort": 1, "free_effort": 9})
    ]
    assert steps == [0, 2, 6]


def test_26_focus_choices_come_at_any_tier(catalog):
    foci = catalog.kinds["focus"].values()
    tiers = {
        n
        for focus in foci
        for n, tier in enumerate(focus.tiers, 1)
        if any(isinstance(i, tuple) for i in tier)
    }
    assert tiers > {3, 6}
    assert catalog.get(Ability, "captivate-or-inspire")


def test_27_a_type_swap_option_costs_a_pick():
    sheet = answer(sheet_with(type="warrior", focus="controls-gravity"), PICKS, "weighty")
    assert ("weighty" in owned(sheet), sheet.slots[PICKS].left) == (True, 3)


def test_28_substitutes_need_the_house_rule():
    assert "tier-1.substitute" not in sheet_with(focus="leads").slots
    sheet = answer(
        sheet_with(focus="leads", rules={"substitutes": True}), "tier-1.substitute", "good-advice"
    )
    assert values(sheet, "tier-1.substitute-in") == {"combat-prowess", "enhanced-potential"}
    assert "good-advice" not in owned(sheet)


def test_29_the_cap_of_20_belongs_to_trading_points():
    points = {"start/pool": ["intellect"] * 6}
    untraded = sheet_with(type="adept", descriptor="inquisitive", answers=points)
    assert (maximums(untraded)[2], untraded.slots["start/pool"].rejected) == (22, [])
    sheet = answer(
        sheet_with(type="adept", answers=points, rules={"customize": True}),
        "custom.pools-from",
        *["might"] * 3,
    )
    sheet = answer(sheet, "custom.pools-to", "intellect", "intellect")
    assert maximums(sheet) == (4, 9, 20)
    with pytest.raises(Refusal):
        answer(sheet, "custom.pools-to", "intellect")


def test_a_type_s_other_aspects_can_be_changed():
    sheet = sheet_with(type="warrior", rules={"customize": True}, play=carrying("heavy bladed"))
    for slot, value in {
        "edge": "intellect",
        "cypher": "yes",
        "weapons": "heavy",
        "weakness": "speed",
        "weakness-edge": "might",
        "inability": "swimming",
    }.items():
        sheet = answer(sheet, f"custom.{slot}", value)
    for skill in ("climbing", "history", "stealth"):
        sheet = answer(
            sheet,
            next(id for id, s in sheet.slots.items() if id.endswith("/skill") and s.left),
            skill,
        )
    assert (edges(sheet), sheet.cypher_limit.value, costs.effort_costs(sheet, "speed")) == (
        (1, 0, 1),
        1,
        [4],
    )
    assert attack(sheet, "heavy-bladed").steps.value == -1
    assert {skill.id: skill.rank for skill in sheet.skills} == {
        "climbing": 1,
        "history": 1,
        "stealth": 1,
        "swimming": -1,
    }


def test_30_the_highest_cypher_total_then_extras():
    extra = {"stat": "cyphers", "add": 1}
    assert (
        sheet_with(
            extra, *has("master-cypher-use", "expert-cypher-use"), type="adept"
        ).cypher_limit.value
        == 6
    )


def test_31_nothing_is_deleted_over_the_cypher_limit():
    sheet = sheet_with(type="warrior", play=carrying("cypher", "cypher"))
    things.add(sheet, Item.typed("third", "Third", "cypher"))
    assert (again(sheet).cyphers_carried, sheet.cypher_limit.value) == (3, 2)


def test_32_removal_beats_a_faster_recovery_and_speed_ups_do_not_stack():
    removed = {"recovery": "remove", "slot": "ten-minutes"}
    assert "ten-minutes" not in [
        roll.rest for roll in plain(*has("improved-recovery"), removed).recoveries
    ]
    twice = plain(*has("improved-recovery", "quick-recovery"))
    assert [roll.time for roll in twice.recoveries] == [
        "one action",
        "one action",
        "one hour",
        "ten hours",
    ]


def test_33_a_species_uses_up_the_descriptor():
    assert "descriptor-2" not in sheet_with(descriptor="elf").slots
    sheet = answer(
        sheet_with(descriptor="dwarf", type="adept", rules={"two_descriptors": True}),
        "descriptor-2",
        "strong",
    )
    assert (sheet.sentence, maximums(sheet)[0]) == ("a Dwarf Strong Adept", 7 + 2 + 4)


def test_34_five_power_shifts_of_twelve_kinds_three_in_one(catalog):
    sheet = answer(plain(rules={"power_shifts": 5}), "power-shifts", *["resilience"] * 3)
    assert (len(catalog.all(PowerShift)), sheet.armor.value, sheet.defenses[0].steps.value) == (
        12,
        3,
        3,
    )
    with pytest.raises(Refusal, match="cannot be taken again"):
        answer(sheet, "power-shifts", "resilience")
    assert "power-shifts" not in plain().slots


@pytest.mark.parametrize(("climax", "xp"), [("success", [0, 2, 6, 7]), ("failure", [0, 2, 4, 5])])
def test_35_what_an_arc_pays(climax, xp):
    sheet, earned = plain(), []
    experience.begin_arc(sheet, "a", ArcProgress(name="Avenge"))
    for part in ("opening", "step", climax, "resolution"):
        experience.reach(again(sheet), "a", part)
        earned.append(sheet.play.xp)
    assert earned == xp


def test_36_spells_and_cantrips_cost_xp_but_are_no_advancement(catalog):
    sheet = sheet_with(type="warrior", rules={"spells": True, "cantrips": True}, play={"xp": 8})
    experience.learn_spell(sheet, "a", catalog.get(Ability, "scan"), "spell")
    experience.learn_cantrips(sheet, "b", catalog.all(Cantrip)[:2])
    assert (sheet.play.xp, sheet.build.advances, len(again(sheet).abilities)) == (3, 0, 3)
    with pytest.raises(Refusal, match="needs tier 3"):
        experience.learn_spell(again(sheet), "c", catalog.get(Ability, "fire-and-ice"), "spell")
    with pytest.raises(Refusal, match="house rule"):
        experience.learn_spell(again(sheet), "c", catalog.get(Ability, "ward"), "psionic")


def test_a_learned_spell_takes_a_recovery_roll_unless_prepared(catalog):
    sheet = sheet_with(
        type="adept", answers={PICKS: ["onslaught"]}, rules={"spells": True}, play={"xp": 3}
    )
    experience.learn_spell(sheet, "a", catalog.get(Ability, "scan"), "spell")
    sheet = again(sheet)
    using.use(sheet, tasks.plan(sheet, tasks.Attempt(task="ability:scan", with_recovery=True)))
    assert sheet.play.recoveries_used == 1
    using.prepare(sheet, "scan", "onslaught")
    assert {a.id for a in again(sheet).abilities if a.unprepared} == {"onslaught"}


def test_37_the_broker_follows_the_text(catalog):
    broker = catalog.get(Type, "broker")
    assert [
        n for n, tier in enumerate(broker.tiers, 1) if "adroit-cypher-use" in tier.abilities
    ] == [3, 5]
    assert "misprint" in broker.text


def test_38_a_shared_focus_is_allowed_and_pointed_out(gm, owner):
    party = gm.party()
    for _ in range(2):
        owner.character(party=party)
    assert "Same focus as Ray" in gm.get(f"/p/{party.id}/setup/").text


def test_39_type_then_descriptor_then_focus():
    sheet = sheet_with(focus="abides-in-stone", descriptor="strong", type="warrior")
    assert [part.source for part in sheet.pools["might"].maximum.parts] == [
        "Warrior",
        "Strong",
        "Golem Body",
    ]


def test_40_the_player_wins_a_tie_on_initiative():
    rolls = {"Charles": 8, "Shanna": 15, "Tammie": 4, "Tied": 6}
    answers = {name: Answer(die=die, beats=die // 3, total=die) for name, die in rolls.items()}
    table = Table(
        foes={"g": Foe(name="Guards", level=2, health=6, most_health=6, damage=2)},
        initiative=Call(task="skill:initiative", name="Initiative", answers=answers),
    )
    turns = order(table, {name: name for name in rolls})
    assert [turn.name for turn in turns] == ["Shanna", "Charles", "Tied", "Guards", "Tammie"]


def test_41_recovery_rolls_skip_a_lasting_wound():
    sheet = plain(play={"spent": {"might": 2}})
    damage.make_lasting(sheet, "w", "Broken arm", damage.take(sheet, 4, "might")[1])
    recovery.rest(again(sheet), Random(0), 6)
    assert currents(again(sheet))[0] == 6
    damage.heal_wound(again(sheet), "w-might", 1)
    assert currents(again(sheet))[0] == 7


def test_42_a_form_s_points_are_the_first_lost():
    beast = plain(*has("beast-form"), play={"states": {"beast-form": 0}, "spent": {"might": 9}})
    using.switch(beast, "beast-form", on=False)
    damage.settle(beast, again(beast))
    assert (currents(beast)[0], currents(again(beast))[0]) == (9, 9)


def test_43_an_ability_s_weapon_needs_no_practice_and_the_heaviest_fists_count():
    adept = sheet_with(*has("integrated-weapon"), type="adept")
    adept = answer(adept, "Integrated Weapon", "medium-bladed")
    assert attack(adept, "integrated-weapon").steps.value == 0
    giant = plain(*has("enlarge", "no-need-for-weapons"), play={"states": {"enlarge": 0}})
    assert attack(giant, "unarmed").damage.value == 6


def test_44_a_companion_rolls_a_plain_d20_whatever_its_level():
    for abilities, damage_dealt in ((), 2), (("improved-companion",), 4):
        sheet = plain(*has("beast-companion", *abilities))
        attempt = tasks.Attempt(task="companion-attack:beast-companion.1", difficulty=3)
        plan = tasks.plan(sheet, attempt)
        assert (plan.target, plan.damage.value, plan.points) == (9, damage_dealt, {})

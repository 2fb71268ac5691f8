"""The aids that ship, against the figures of their own games."""

from random import Random

import pytest

from rules.aids import shelf
from rules.aids.working import Working
from rules.content.entries import Aid
from rules.errors import Refusal
from rules.house_rules import HouseRules
from rules.play.state import MOST_PINS
from tests.helpers import catalog

OPTIONAL = {"opposed-abilities", "hero-combat", "utility-actions"}


def work(id, **typed):
    return Working(catalog().get(Aid, id), {name: str(text) for name, text in typed.items()})


def lines(working):
    return {line.label: line.text for stage in working.stages for line in stage.lines}


CONFUSION = {"ability": "Confusion", "check": 13, "meters": 5, "reaction": 12, "resistance": 15}
CASES = [
    (
        "opposed-ability",
        {"ability": "Burst Strength", "check": 13, "resistance": 14},
        {"Focus spent": "2", "Successes": "4", "Effect": "+6 Power for 1 round"},
    ),
    ("opposed-ability", {"check": 30, "resistance": 3}, {"Effect": "+12 Power for 1 round"}),
    (
        "opposed-ability",
        CONFUSION,
        {"Range": "−5", "Successes": "2", "Successes left": "1", "Effect": "−1 PEN for the scene"},
    ),
    (
        "opposed-ability",
        CONFUSION | {"counters": 1, "counter_check": 9, "counter_difficulty": 8},
        {"Counter successes": "1", "Successes left": "0", "Effect": "None"},
    ),
    (
        "opposed-ability",
        CONFUSION | {"reaction": 11, "counters": 1, "counter_check": 30, "counter_difficulty": 8},
        {"Reacts in time": "No", "Successes left": "1"},
    ),
    (
        "opposed-ability",
        CONFUSION | {"ability": "Another ability", "own_difficulty": 3},
        {"Successes": "5", "Successes left": "4"},
    ),
    ("roll-under-check", {"skill": 14, "roll": 14}, {"Chance": "90.7%", "Outcome": "Success by 0"}),
    ("roll-under-check", {"skill": 11, "roll": 13}, {"Chance": "62.5%", "Outcome": "Failure by 2"}),
    ("roll-under-skills", {"skill": "Tactics"}, {"Chance": "90.7%", "Points in all": "206"}),
    ("martial-maneuvers", {"maneuver": "Takedown"}, {"OCV": "4", "Points in all": "83"}),
    ("combat-maneuvers", {"maneuver": "Haymaker", "own_dcv": 8}, {"OCV": "3", "DCV": "3"}),
    ("combat-maneuvers", {"maneuver": "Move Through", "velocity": 20}, {"OCV": "1", "DCV": "0"}),
    ("combat-maneuvers", {"maneuver": "Multiple Attack", "attacks": 3}, {"OCV": "−1", "DCV": "2"}),
    ("range-penalties", {"meters": 20}, {"OCV": "−4"}),
    ("range-penalties", {"meters": 8}, {"OCV": "+0"}),
    ("hit-locations", {"shot": "Low shot", "roll": 19}, {"Location": "Feet", "Shot's OCV": "−2"}),
    ("hit-locations", {"roll": 13}, {"Location": "Vitals", "STUN": "×4", "N STUN": "×1½"}),
    ("utility-aid", {"earlier": 2}, {"DL": "7"}),
    ("utility-aid", {"earlier": 2, "effect": 1, "check": 10}, {"DL": "10", "Their bonus": "+3"}),
    ("utility-escape", {"tier": 4, "check": 14}, {"DL": "8", "Progress made": "3"}),
    ("utility-escape", {"tier": 4, "check": 7}, {"Progress made": "0"}),
    ("utility-secure", {"check": 9}, {"Secure tier": "3"}),
    ("utility-secure", {"check": 99}, {"Secure tier": "12"}),
    ("utility-unsecure", {"tier": 4, "check": 7}, {"Tier left": "2"}),
    ("utility-hold-breath", {"check": 6, "injury": 2}, {"Rounds": "10"}),
    ("utility-ready", {"cause": "Keep it after an injury", "injury": 4}, {"DL": "7"}),
    ("task-difficulty", {"difficulty": 3, "eased": 1}, {"Target number": "6", "Chance": "75%"}),
    ("task-difficulty", {"difficulty": 7}, {"Chance": "0%", "Outcome": "Failure"}),
    ("task-difficulty", {"difficulty": 1, "eased": 3}, {"Chance": "100%", "Outcome": "Success"}),
    ("ranges", {"feet": 40}, {"That is": "Short"}),
    ("special-rolls", {"roll": 18, "attack": 1}, {"It brings": "+2 damage"}),
    ("attack-modifiers", {"prone": 1}, {"The attack is": "eased"}),
    (
        "attack-modifiers",
        {"ranged": "Ranged", "prone": 1, "sight": "Mist", "light": "Dim", "spotting": "Trained"},
        {"The attack is": "hindered 2 steps"},
    ),
    ("price-categories", {"have": "Very expensive"}, {"Worth": "1,000 × Inexpensive"}),
    ("crafting", {"level": 2}, {"Difficulty": "2", "Time to build": "1 hour"}),
    ("crafting", {"level": 2, "strange": 1}, {"Difficulty": "7"}),
    ("crafting-a-cypher", {"level": 6, "eased": 2}, {"Time": "1 day", "Subtasks": "5"}),
    ("hazards", {"hazard": "Falling", "feet": 35}, {"Damage": "3 ambient"}),
    ("hazards", {"hazard": "Major fire", "rounds": 2}, {"Damage": "12 ambient"}),
    (
        "contest",
        {"attack_die": 9, "attack_steps": 2, "defense_die": 14},
        {"Attack": "15", "Winner": "The attacker"},
    ),
    ("jumping", {"feet": 10}, {"Difficulty": "6"}),
    ("jumping", {"feet": 20, "run": "Short distance"}, {"Difficulty": "5"}),
    ("moving-a-heavy-object", {"pounds": 400}, {"Difficulty": "8"}),
    ("attacking-an-object", {"level": 3, "roll": 15}, {"Steps of damage": "2: Major damage"}),
    ("overland-travel", {"miles": 60, "mounted": 1, "ground": "Rough"}, {"Days": "3"}),
]


@pytest.mark.parametrize(("id", "typed", "expected"), CASES)
def test_an_aid_gives_the_figures_of_its_rules(id, typed, expected):
    assert expected.items() <= lines(work(id, **typed)).items()


def test_a_self_only_ability_skips_range_and_the_three_defense_steps():
    working = work("opposed-ability", ability="Burst Strength")
    assert len(working.aid.steps) == 8
    assert [stage.number for stage in working.stages if stage.skipped] == [2, 4, 5, 6]
    assert working.after(3) == 7


def test_a_result_waits_for_its_input():
    assert lines(work("utility-escape", tier=4)) == {"DL": "8", "Progress made": "", "Free": ""}


@pytest.mark.parametrize("text", ["2", "19", "1.5", "ten", "1_0", "9" * 5000])
def test_a_roll_that_the_dice_cannot_show_is_not_used(text):
    working = work("hit-locations", roll=text)
    assert lines(working)["Location"] == ""
    with pytest.raises(Refusal, match="3 to 18"):
        working.account(0)


def test_a_distance_past_the_table_says_so():
    assert work("range-penalties", meters=251).stages[0].lines[0].problem == "251 is off the table."


def test_the_log_tells_a_typed_roll_from_ours():
    assert work("utility-escape", tier=4, check=14).account(0) == (
        "Escape (Secure tier 4, Your total 14). DL: 8. Progress made: 3. Free: No, at 3 of 4"
    )
    assert "rolled on" not in work("special-rolls", roll=4).account(0)
    assert "Die 4, rolled on 1d20" in work("special-rolls", roll=4).account(0, rolled="roll")


def test_a_placed_shot_rolls_its_own_dice():
    working, rng = work("hit-locations", shot="Head shot"), Random(1)
    assert {working.rolled("roll", rng).values["roll"] for _ in range(80)} == set(range(4, 10))


def test_every_aid_and_table_works_out_whatever_is_chosen():
    rng = Random(0)
    for entry in shelf.every_aid(catalog()):
        aid = shelf.as_aid(entry, catalog())
        inputs = [field for part in (aid, *aid.steps) for field in part.inputs]
        for _ in range(60 if any(field.options for field in inputs) else 5):
            typed = {}
            for field in inputs:
                if field.options or field.switch:
                    typed[field.name] = rng.choice(list(aid.options(field)) or ["", "1"])
                elif not field.dice:
                    typed[field.name] = str(rng.randint(max(field.min, -3), min(field.max, 25)))
            working = Working(aid, typed)
            for field in inputs:
                if field.dice and working.blank(field.name):
                    working = working.rolled(field.name, rng)
            for stage in working.stages:
                assert not stage.problem and not any(b.problem for b in stage.blanks), entry.key
                assert all(line.text for line in stage.lines), (entry.key, typed, stage.lines)


def test_a_table_of_cyphers_gives_their_names():
    table = catalog().find("table", "subtle-cyphers")
    working = Working(shelf.as_aid(table, catalog()), {"roll": "1"})
    assert lines(working) == {"Result": "Analeptic"}


def test_every_utility_action_has_a_card():
    cards = {aid.name for aid in catalog().offered(Aid, frozenset(["utility-actions"]))}
    assert cards >= {
        *("Aid", "Drink", "Drop", "Escape", "Focus", "Hold Breath", "Quick Breath", "Manifest"),
        *("Charm", "Ready", "Manipulate Object", "Catch", "Hide Object", "Secure", "Unsecure"),
        *("Sleight of Hand", "Sleep", "Soothe", "Strength", "Toss"),
    }


def test_optional_packs_are_off_by_default_and_are_not_genres():
    assert {aid.pack for aid in catalog().offered(Aid, HouseRules().active_packs)} == {"core"}
    assert catalog().packs.keys() - catalog().genres.keys() == OPTIONAL
    assert catalog().currency(["hero-combat", "fantasy"]) == catalog().packs["fantasy"].currency


def test_pins_are_limited_and_a_lost_aid_gives_up_its_place():
    keys = [entry.key for entry in shelf.every_aid(catalog())]
    pins = ["aid:deleted", *keys[: MOST_PINS - 1]]
    shelf.pin(catalog(), pins, keys[MOST_PINS - 1], on=True)
    assert pins == keys[:MOST_PINS]
    with pytest.raises(Refusal, match="At most 24"):
        shelf.pin(catalog(), pins, keys[MOST_PINS], on=True)

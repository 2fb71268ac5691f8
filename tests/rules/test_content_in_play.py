"""What the packs fill in at the table, each value taken from the reference document."""

from random import Random

import pytest

from rules.content.entries import KINDS
from rules.content.search import search
from rules.play import devices, recovery, rolls, tasks, using
from tests.helpers import again, answer, attack, carrying, catalog, has, opening, plain


def opened(sheet, id):
    ability = next(ability for ability in sheet.abilities if ability.id == id)
    return tasks.plan(sheet, opening(sheet, ability))


@pytest.mark.parametrize(
    ("id", "stat", "difficulty"),
    [
        ("healing-touch", "intellect", 2),
        ("controlled-change", "intellect", 3),
        ("artifact-scavenger", "intellect", 6),
        ("stupefying-rattle", "speed", 2),
    ],
)
def test_a_fixed_difficulty_is_filled_in(id, stat, difficulty):
    plan = opened(plain(*has(id)), id)
    assert (plan.stat, plan.target) == (stat, 3 * difficulty)


def test_greater_controlled_change_brings_the_change_down_to_difficulty_2():
    sheet = plain(*has("beast-form", "controlled-change", "greater-controlled-change"))
    assert opened(sheet, "controlled-change").target == 6


@pytest.mark.parametrize("id", ["concussion", "fire-bloom", "lightning-flash", "spray-venom"])
def test_a_miss_without_effort_still_deals_1(id):
    sheet = plain(*has(id))
    attempt = tasks.Attempt(task=f"attack:{id}", difficulty=5)
    rolls.roll(sheet, tasks.plan(sheet, attempt), Random(0), typed=2)
    assert sheet.play.roll.damage_on_miss == 1


@pytest.mark.parametrize(
    ("id", "level", "points"),
    [("detonation-massive", 7, 2), ("glacier-slug", 4, 2), ("glacier-slug", 5, 3)],
)
def test_a_cypher_s_damage_on_a_miss(id, level, points):
    play = carrying(f"cypher:{id}")
    play["items"]["0"].level = level
    sheet = plain(play=play)
    devices.use_cypher(sheet, "0", "c", Random(0))
    sheet = again(sheet)
    if id == "glacier-slug":
        sheet = answer(sheet, "Glacier Slug", "medium")
    assert attack(sheet, id).on_miss == points


def test_careful_shot_adds_its_2_damage_only_with_effort():
    sheet = plain(*has("careful-shot"), play=carrying("equipment:medium-handgun"))
    gun = next(attack for attack in sheet.attacks if "gun" in attack.tags)
    aimed = {"task": f"attack:{gun.id}", "switches": [m.key for m in sheet.modifiers]}
    assert "one level of Effort" in tasks.plan(sheet, tasks.Attempt(**aimed)).blocked
    plan = tasks.plan(sheet, tasks.Attempt(**aimed, damage_effort=1))
    assert (plan.blocked, plan.damage.value) == ("", 4 + 5)


@pytest.mark.parametrize(("id", "minutes"), [("block", 1), ("hover", 10), ("reveal", 60)])
def test_what_lasts_is_in_effect_for_its_time(id, minutes):
    sheet = plain(*has(id))
    using.use(sheet, tasks.plan(sheet, tasks.Attempt(task=f"ability:{id}")))
    recovery.pass_time(sheet, minutes - 0.5)
    assert id in sheet.play.states
    recovery.pass_time(sheet, 0.5)
    assert id not in sheet.play.states


@pytest.mark.parametrize(
    ("kind", "word", "name"),
    [
        ("cypher", "heal", "Curative"),
        ("cypher", "potion", "Analeptic"),
        ("cypher", "grenade", "Detonation"),
        ("equipment", "staff", "Quarterstaff"),
        ("equipment", "medkit", "First aid kit"),
        ("descriptor", "brave", "Brash"),
    ],
)
def test_a_newcomer_s_word_finds_the_entry(kind, word, name):
    core = catalog().offered(KINDS[kind], frozenset({"core"}))
    assert name in [entry.name for entry in search(catalog(), word, core)[:5]]


def test_every_keyword_belongs_to_an_entry():
    assert catalog().packs["core"].keywords.keys() <= {entry.key for entry in catalog()}

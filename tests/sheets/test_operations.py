import re

import pytest

from rules.house_rules import HouseRules
from sheets.models import Character
from tests.helpers import currents, maximums, now, page, rank


def last(character):
    return character.events.latest("id")


def test_two_tabs_change_different_pools_and_both_stay(owner, ray):
    owner.do(ray, "change_pool", pool="might", change=-3, key="tab-1")
    owner.do(ray, "change_pool", pool="speed", change=-2, key="tab-2")
    assert currents(now(ray)) == (14, 11, 8)


def test_a_resent_request_pays_once(owner, ray):
    for _ in range(2):
        reply = owner.do(ray, "roll", task="stat:intellect", effort=1, die=9, key="same")
    assert currents(now(ray))[2] == 5
    assert "rolled 9" in reply.text


def test_a_plain_form_works_without_javascript(owner, ray):
    response = owner.post(ray.get_absolute_url(), {"do": "op=change_pool&pool=might&change=-1"})
    assert (response.status_code, response.url) == (303, ray.get_absolute_url())
    assert currents(now(ray))[0] == 16


@pytest.mark.parametrize(
    ("op", "fields", "message"),
    [
        ("take_damage", {"amount": "lots"}, "Amount must be a whole number, not “lots”."),
        ("take_damage", {"amount": -2}, "Amount must be at least 1."),
        ("take_damage", {}, "Amount is needed."),
        ("change_pool", {"pool": "might", "change": 1}, "Might is already full."),
        ("change_xp", {"change": -1}, "That takes 1 XP, and Ray has 0."),
        ("roll", {"task": "attack:laser"}, "That is no longer on this sheet."),
        ("nonsense", {}, "That is not something that this page can do."),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(owner, ray, op, fields, message):
    assert message in owner.do(ray, op, status=422, **fields).text
    assert Character.objects.get(id=ray.id).version == ray.version


def test_a_lethal_hit_asks_first_and_the_dead_stay_readable(owner, ray):
    assert "This kills Ray" in owner.do(ray, "take_damage", amount=40, status=409).text
    assert currents(now(ray)) == (17, 13, 8)
    owner.do(ray, "take_damage", amount=40, confirmed=1)
    assert last(ray).text == "Took 40 damage: lost 17 Might, 13 Speed and 8 Intellect. Now dead"
    assert "Weapon Master" in owner.get(ray.get_absolute_url()).text


def test_permanent_damage_lowers_the_maximum(owner, ray):
    owner.do(ray, "take_damage", amount=2, harm="permanent", wound="Lost a finger")
    might = now(ray).pools["might"]
    assert (might.current, might.maximum.value, might.maximum.parts[-1]) == (
        15,
        15,
        ("Lost a finger", -2),
    )


def test_own_entries_and_adjustments(owner, ray):
    owner.do(ray, "adjust", target="asset:speed defense", amount=1, reason="Second knife")
    owner.do(ray, "add_skill", name="Cooking", rank="specialized")
    owner.do(ray, "add_attack", name="Spit", damage=3, pool="speed", range="short")
    owner.do(ray, "add_ability", name="Whistle", cost=2, pool="intellect")
    owner.do(ray, "add_pool", name="Grit", points=4)
    owner.do(ray, "add_companion", name="Rex", level=2)
    owner.do(ray, "use", task="ability:own-ability-whistle")
    sheet = now(ray)
    owner.do(ray, "hurt_companion", id=sheet.companions[0].id, change=-2)
    assert (sheet.defenses[1].steps.value, rank(sheet, "cooking"), currents(sheet)[2]) == (2, 2, 6)
    assert (sheet.pools["grit"].current, now(ray).companions[0].current) == (4, 4)
    assert "Spit" in [attack.name for attack in sheet.attacks]


def test_a_condition_counts_in_every_roll_until_it_ends(owner, ray):
    owner.do(ray, "add_condition", label="Dazed", target="ease:all", amount=-1)
    owner.do(ray, "roll", task="attack:combat-knife", die=12)
    assert "beats difficulty 3" in last(ray).text
    owner.do(ray, "end_condition", id=next(iter(now(ray).play.conditions)))
    owner.do(ray, "roll", task="attack:combat-knife", die=12)
    assert "beats difficulty 4" in last(ray).text


def test_a_used_starting_cypher_stays_gone(owner, ray):
    stim = next(cypher for cypher in now(ray).cyphers if cypher.name == "Stim")
    owner.do(ray, "use_cypher", id=stim.id)
    owner.do(ray, "use_cypher", id=stim.id, status=422)
    assert [cypher.name for cypher in now(ray).cyphers] == ["Detonation"]
    for beaten in (4, 1):  # Stim eases the next action by three steps, and only that one
        owner.do(ray, "roll", task="stat:might", die=3)
        assert f"beats difficulty {beaten}" in last(ray).text


def test_ammunition_and_money(owner, ray):
    owner.do(ray, "add_typed", name="Arrows", kind="ammunition", quantity=1)
    arrows = now(ray).items[-1].id
    owner.do(ray, "count_item", id=arrows, change=-1)
    owner.do(ray, "count_item", id=arrows, change=-1, status=422)
    owner.do(ray, "change_money", amount=30)
    owner.do(ray, "change_money", amount=31, spend=1, status=422)
    assert (now(ray).items[-1].quantity, now(ray).money) == (0, 30)


def test_the_ledger_lists_each_gain_and_spending(owner, ray):
    owner.do(ray, "change_xp", change=5, note="The vault")
    owner.do(ray, "buy_benefit", benefit="long-term", note="A cabin")
    ledger = page(owner, ray, panel="xp")
    assert re.findall(r"XP[^<]*: ([^<]*)</span> <b>(.\d)</b>", ledger) == [
        ("A cabin", "−3"),
        ("The vault", "+5"),
    ]


def test_notes_edited_from_a_stale_page_show_both_texts(owner, ray):
    blank = now(ray).play.notes.version
    owner.do(ray, "edit_notes", version=blank, text="From the laptop")
    shown = owner.do(ray, "edit_notes", version=blank, text="From the phone").text
    assert "From the laptop" in shown and "From the phone" in shown


def test_copy_bin_and_restore(owner, ray):
    twin = owner.do(ray, "copy")["HX-Redirect"]
    owner.do(twin, "change_pool", pool="might", change=-1)
    assert (currents(now(ray))[0], "Ray (copy)" in owner.get(twin).text) == (17, True)
    owner.do(ray, "bin")
    owner.do(ray, "change_xp", change=1, status=422)
    assert "The bin (1)" in owner.get("/").text
    owner.do(ray, "restore")
    assert maximums(now(ray)) == (17, 13, 8)
    assert "The bin" not in owner.get("/").text


def test_buying_pays_the_listed_price(owner):
    ray = owner.character(rules=HouseRules(packs=["fantasy"]), money=3)
    owner.do(ray, "add_item", entry="equipment:dagger", price=2)
    owner.do(ray, "add_item", entry="equipment:dagger", price=2, status=422)
    assert (now(ray).money, [item.name for item in now(ray).items].count("Dagger")) == (1, 1)


def test_a_cypher_rolls_on_its_own_table(owner, ray, catalog):
    owner.do(ray, "use_cypher", id=next(c.id for c in now(ray).cyphers if c.name == "Detonation"))
    result = now(ray).play.used.result
    assert result in [kind for _, kind in catalog.find("cypher", "detonation").table]
    assert f"The dice say:</b> {result}</p>" in page(owner, ray, panel="used")


def test_an_unprepared_attack_spell_is_cast_and_rolled_at_once(owner):
    ray = owner.character(rules=HouseRules(spells=True), xp=3)
    owner.do(ray, "learn", entry="ability:onslaught", how="spell")
    owner.do(ray, "roll", task="attack:force-ray", with_recovery=1, die=9)
    assert (currents(now(ray))[2], now(ray).play.recoveries_used) == (7, 1)


def test_a_count_pushed_past_what_is_stored_is_refused(owner):
    ray = owner.character(items={"arrows": {"id": "arrows", "name": "Arrow", "quantity": 10**6}})
    refused = owner.do(ray, "count_item", status=422, id="arrows", change=1)
    assert "must be at most 1000000" in refused.text
    assert now(ray).play.items["arrows"].quantity == 10**6

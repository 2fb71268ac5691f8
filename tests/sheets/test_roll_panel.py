"""The ways into a roll, and what its panel says."""

import re

import pytest

from rules.play import tasks
from sheets.views.rows import Rows
from tests.helpers import build_of, carrying, has, now, only, page, plain

SWORD = "attack:medium-bladed"
QUICK = [{"stat": "edge.speed", "add": 3}, {"stat": "edge.might", "add": 1}]
POOLS = [{"stat": f"pool.{stat}", "add": 20} for stat in ("might", "speed", "intellect")]


def levels(html, name):
    """The words on each choice of a group."""
    choices = re.findall(rf'(?s)<input type="radio" name="{name}".*?>(.*?)</label>', html)
    return [" ".join(re.sub("<.*?>", " ", choice).split()) for choice in choices]


@pytest.fixture
def veteran(owner):
    """Effort 2, and no Edge."""
    return owner.character(build_of(effects=[*POOLS, {"stat": "effort", "add": 1}]), xp=1)


@pytest.mark.parametrize(
    ("effects", "spent", "stat", "steps"),
    [
        ([], {}, "might", 0),
        (QUICK, {}, "speed", 0),
        (QUICK, {"speed": 10}, "might", 0),
        ([{"roll": "speed", "ease": 1}], {}, "speed", 1),
        ([{"roll": "might", "hinder": 1}], {}, "speed", 0),
        ([*QUICK, {"roll": "might", "ease": 1}], {}, "might", 1),
    ],
)
def test_an_attack_s_line_shows_the_roll_that_it_opens(effects, spent, stat, steps):
    sheet = plain(*effects, play=carrying("medium bladed") | {"spent": spent})
    row, plan = Rows(sheet, plays=True).attacks[0], tasks.plan(sheet, tasks.Attempt(task=SWORD))
    assert (row.stat, row.steps) == (plan.stat, plan.steps.value) == (stat, steps)
    assert sheet.attacks[0].steps.value == steps  # as printed


def test_with_no_difficulty_each_level_beats_a_higher_one(owner, veteran):
    assert levels(page(owner, veteran, panel="roll", task="stat:might"), "effort") == [
        "None free likely beats difficulty 3",
        "1 3 Might likely beats difficulty 4",
        "2 5 Might likely beats difficulty 5",
    ]
    hopeless = page(owner, veteran, panel="roll", task="stat:might", ease=-3)
    assert levels(hopeless, "effort")[0] == "None free likely fails"


def test_levels_past_the_effort_limit_are_marked_and_have_no_price(owner, veteran):
    def panel(**effort):
        return page(owner, veteran, panel="roll", task="attack:unarmed", difficulty=4, **effort)

    on_damage = panel(damage_effort=2)
    assert "your limit is 2 levels in all" in on_damage
    assert levels(on_damage, "effort") == ["None 5 Might 60%", "1 over limit", "2 over limit"]
    assert levels(on_damage, "damage_effort") == ["0", "1", "2"]
    assert levels(panel(effort=1), "damage_effort") == ["0", "1", "2 over limit"]


@pytest.mark.parametrize("entry", ["cypher:catholicon", "artifact:autodoc"])
def test_an_unidentified_device_leads_to_intellect_rolls_and_stays_secret(gm, owner, entry):
    party = gm.party()
    finder = owner.character(build_of(effects=POOLS + QUICK), party)
    gm.do(party, "give_entry", who=finder.id, entry=entry, unidentified=1)
    seen = [page(owner, finder)]
    assert "Identifying it is an Intellect task" in seen[0]
    for label in ("Identify", "Try it unidentified"):
        link = only(re.findall(rf'href="([^"]*)"[^>]*>{label}<', seen[0])).replace("&amp;", "&")
        seen.append(panel := owner.get(finder.get_absolute_url() + link).text)
        assert 'value="intellect" checked' in panel and " selected>" not in panel  # nor its level
        task = only(re.findall('name="task" value="(.*?)"', panel))
        owner.do(finder, "roll", task=task, die=12)
        seen.append(page(owner, finder, panel="result"))
        assert "Tell your GM" in seen[-1]
    assert entry.partition(":")[2] not in "".join(seen).lower()


def test_a_companion_s_hit_reaches_the_gm_s_foe(gm, owner):
    party, task = gm.party(), "companion-attack:beast-companion.1"
    keeper = owner.character(build_of(effects=POOLS + has("beast-companion")), party)
    assert "Attack with Beast" in page(owner, keeper)
    panel = page(owner, keeper, panel="roll", task=task)
    assert "You roll for Beast" in panel and not levels(panel, "effort") + levels(panel, "stat")
    gm.do(party, "add_foe", level=3)
    owner.do(keeper, "roll", task=task, die=9)
    party.refresh_from_db()
    gm.do(party, "apply_hit", id=only(party.read_table().hits), foe=only(party.read_table().foes))
    party.refresh_from_db()
    assert only(party.read_table().foes.values()).health == 9 - 2
    owner.do(keeper, "roll", task="companion:beast-companion.1", difficulty=3, die=2)
    assert "with Effort" not in page(owner, keeper, panel="result")


def test_a_used_cypher_s_panel_has_undo_and_no_toast(owner, veteran):
    owner.do(veteran, "add_item", entry="cypher:gas-bomb")
    address, bomb = veteran.get_absolute_url() + "?panel=used", only(now(veteran).cyphers)
    shown = owner.do(address, "use_cypher", id=bomb.id).text
    assert "The dice say" in shown and 'class="toast"' not in shown
    owner.do(veteran, "undo_event", id=only(re.findall(r'id=(\d+)"[^>]*>Undo this use', shown)))
    assert only(now(veteran).cyphers).id == bomb.id


def test_trying_again_keeps_the_stat_that_was_rolled(owner, ray):
    url = ray.get_absolute_url() + "?panel=result"
    failed = owner.do(url, "roll", task="skill:juggling", stat="intellect", difficulty=4, die=2)
    assert "stat=intellect&amp;retry=1" in failed.text

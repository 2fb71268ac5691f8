"""What an action costs, from the worked examples of the rules chapters."""

import pytest

from rules.play import tasks
from tests.helpers import carrying, has, plain

IMPAIRED = {"special_damage": 1}


def edge(stat, points):
    return {"stat": f"edge.{stat}", "add": points}


def effort(score):
    return {"stat": "effort", "add": score - 1}


COSTS = {  # effects, play state, task, attempt, points paid
    "one level": ([], {}, "stat:speed", {"effort": 1}, {"speed": 3}),
    "two levels": ([effort(2)], {}, "stat:speed", {"effort": 2}, {"speed": 5}),
    "three levels": ([effort(3)], {}, "stat:speed", {"effort": 3}, {"speed": 7}),
    "Edge 2, one level": ([edge("speed", 2)], {}, "stat:speed", {"effort": 1}, {"speed": 1}),
    "Edge 2, two levels": (
        [edge("speed", 2), effort(2)],
        {},
        "stat:speed",
        {"effort": 2},
        {"speed": 3},
    ),
    "Edge 3 makes a level free": ([edge("speed", 3)], {}, "stat:speed", {"effort": 1}, {}),
    "impaired, one level": ([], IMPAIRED, "stat:might", {"effort": 1}, {"might": 4}),
    "impaired, two levels": ([effort(2)], IMPAIRED, "stat:might", {"effort": 2}, {"might": 7}),
    "light armor, two levels": (
        [effort(2)],
        carrying("light armor"),
        "stat:speed",
        {"effort": 2},
        {"speed": 7},
    ),
    "armor spares Might": ([], carrying("heavy armor"), "stat:might", {"effort": 1}, {"might": 3}),
    "initial cost": ([], {}, "stat:might", {"initial_cost": 3}, {"might": 3}),
    "Edge helps an initial cost": (
        [edge("might", 2)],
        {},
        "stat:might",
        {"initial_cost": 3},
        {"might": 1},
    ),
    "but only once": (
        [edge("might", 2)],
        {},
        "stat:might",
        {"initial_cost": 3, "effort": 1},
        {"might": 4},
    ),
    "and for Speed too": (
        [edge("speed", 2)],
        {},
        "stat:speed",
        {"initial_cost": 3, "effort": 1},
        {"speed": 4},
    ),
    "Misdirect with Edge 1": (
        [*has("misdirect"), edge("speed", 1)],
        {},
        "ability:misdirect",
        {},
        {"speed": 2},
    ),
    "the wrong Edge is no help": (
        [*has("onslaught"), edge("might", 2)],
        {},
        "attack:force-ray",
        {},
        {"intellect": 1},
    ),
    "Edge 1 pays for Onslaught": (
        [*has("onslaught"), edge("intellect", 1)],
        {},
        "attack:force-ray",
        {},
        {},
    ),
    "ability and Effort": (
        [*has("onslaught"), edge("intellect", 2)],
        {},
        "attack:force-ray",
        {"effort": 1},
        {"intellect": 2},
    ),
    "ability and damage": (
        [*has("onslaught"), edge("intellect", 2)],
        {},
        "attack:force-ray",
        {"damage_effort": 1},
        {"intellect": 2},
    ),
    "an enabler with a cost": (has("fleet-of-foot"), {}, "ability:fleet-of-foot", {}, {"speed": 1}),
    "Effort on its option": (
        has("fleet-of-foot"),
        {},
        "ability:fleet-of-foot",
        {"option_effort": 1},
        {"speed": 4},
    ),
    "a weakness": (
        [{"stat": "weakness.speed", "add": 1}],
        {},
        "stat:speed",
        {"effort": 1},
        {"speed": 4},
    ),
    "a weakness spares what is free": (
        [{"stat": "weakness.speed", "add": 1}],
        {},
        "stat:speed",
        {},
        {},
    ),
}


@pytest.mark.parametrize("case", COSTS)
def test_what_an_action_costs(case):
    effects, play, task, attempt, points = COSTS[case]
    planned = tasks.plan(plain(*effects, play=play), tasks.Attempt(task=task, **attempt))
    assert (planned.points, planned.blocked) == (points, "")

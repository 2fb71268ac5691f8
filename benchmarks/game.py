"""Every operation of the sheet, the builder and the GM, in the course of one scripted game."""

import statistics
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs

from benchmarks.report import QUICK, figure, heading, milliseconds
from benchmarks.stage import Stage
from builder.operations import build
from gm_screen.registry import gm
from sheets.forms import Operations
from sheets.loading import sheet_of
from sheets.operations.registry import own, play

GAMES, PLAYERS = 7, 5
SCRIPT = Path(__file__).with_name("game.txt")
REGISTRIES: dict[str, Operations[Any]] = {"play": play, "own": own, "build": build, "gm": gm}
ELSEWHERE = {"update_homebrew"}  # measured with the packs, in growth.py


class Game:
    """A party whose first player follows the script. Each `{name}` there is looked up afresh."""

    def __init__(self, stage: Stage, tier: int) -> None:
        self.gm, self.party, players = stage.party(PLAYERS, tier)
        self.player, self.hero = players[0]
        self.others = [character.id for _, character in players[1:]]
        self.ally = players[1]

    def __getitem__(self, name: str) -> Any:
        self.hero.refresh_from_db()
        self.party.refresh_from_db()
        sheet, table = sheet_of(self.hero), self.party.read_table()
        things = {item.name.lower(): item.id for item in sheet.items}
        newest: dict[str, Any] = {
            **{part: getattr(sheet.play, part) for part in ("conditions", "wounds", "arcs")},
            **{part: getattr(table, part) for part in ("foes", "calls", "hits", "intrusions")},
            "additions": sheet.build.additions,
            "companions": [companion.id for companion in sheet.companions],
            "daily": [slot.id for slot in sheet.slots.values() if slot.daily],
            "ready": self.party.members.filter(owner=self.gm.person).values_list("id", flat=True),
            "secrets": table.unidentified,
            "waivers": [problem.waiver for problem in sheet.problems if problem.waiver],
            "events": [self.party.events.latest("id").id] if name == "events" else [],
        }
        if name in newest:
            return list(newest[name])[-1]
        ids = {"hero": self.hero.id, "ally": self.others[0], "extra": self.others[-1]}
        return (things | ids | {"all": "&who=".join([self.hero.id, *self.others])})[name]

    def act(self, role: str, op: str, fields: str) -> float:
        sheet = self.hero.get_absolute_url()
        user, url = {
            "gm": (self.gm, self.party.get_absolute_url()),
            "build": (self.player, sheet + "build/pools/"),
            "ally": (self.ally[0], self.ally[1].get_absolute_url()),
        }.get(role, (self.player, sheet))
        sent = parse_qs(fields.format_map(self))
        return milliseconds(partial(user.do, url, op, **sent))


def _lines() -> Iterator[tuple[str, str, str]]:
    for line in SCRIPT.read_text("utf-8").splitlines():
        if line and not line.startswith("#"):
            role, op, fields = (*line.split(maxsplit=2), "")[:3]
            yield role, op, fields


def game(stage: Stage) -> None:
    scripted = {(role, op) for role, op, _ in _lines()}
    registered = {(role, op) for role, known in REGISTRIES.items() for op in known.functions}
    left_out = sorted(op for _, op in registered - scripted if op not in ELSEWHERE)
    assert not left_out, f"{SCRIPT.name} lacks {left_out}"
    for tier in (1, 6):
        heading(f"Every operation, in a party of {PLAYERS} at tier {tier}")
        times: dict[tuple[str, str], list[float]] = defaultdict(list)
        for played in [Game(stage, tier) for _ in range(GAMES)]:
            for role, op, fields in _lines():
                times[role, op].append(played.act(role, op, fields))
        for role in REGISTRIES:
            medians = {op: statistics.median(t) for (of, op), t in times.items() if of == role}
            name = f"{len(medians)} {role} operations"
            figure(f"{name}: the middle one", statistics.median(medians.values()), "ms")
            for op in sorted(medians, key=medians.__getitem__, reverse=True)[:3]:
                figure(f"{name}: {op}", medians[op], "ms", most=QUICK if role == "play" else None)

"""Works an aid out from what has been typed, as far as that goes."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from random import Random

from rules.aids.formulas import Scope, Value, Waiting, shown
from rules.aids.functions import FUNCTIONS, Dice
from rules.aids.model import Input, Part, Result, Step
from rules.content.entries import Aid
from rules.dice import roll
from rules.errors import Refusal

NO_CHOICE = "—"


@dataclass
class Blank:
    """An input as it stands. `text` is what its control holds."""

    input: Input
    text: str
    dice: Dice | None = None
    options: list[str] = field(default_factory=list)
    problem: str = ""


@dataclass
class Line:
    """A result. It has no `text` while it waits for an input."""

    label: str
    text: str = ""
    problem: str = ""


@dataclass
class Stage:
    """The aid's own card (number 0), or one of its steps."""

    number: int
    step: Step | None
    skipped: bool = False
    problem: str = ""
    blanks: list[Blank] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)


class Working:
    """Bad input is reported beside its field, since most of it is only half typed."""

    def __init__(self, aid: Aid, typed: Mapping[str, str]) -> None:
        self.aid, self.typed = aid, typed
        self.marked: set[tuple[str, int]] = set()  # the table rows that were looked up
        self._scope = Scope({**FUNCTIONS, "cell": self._cell, "total": self._total})
        self.values = self._scope.values
        self.stages = [self._stage(n, part) for n, part in enumerate((aid, *aid.steps))]

    def blank(self, name: str) -> Blank | None:
        blanks = (blank for stage in self.stages for blank in stage.blanks)
        return next((blank for blank in blanks if blank.input.name == name), None)

    def rolled(self, name: str, rng: Random) -> "Working":
        blank = self.blank(name)
        if blank is None or blank.dice is None:
            raise Refusal((blank and blank.problem) or "There is nothing to roll there yet.")
        return Working(self.aid, {**self.typed, name: str(roll(str(blank.dice), rng))})

    def after(self, step: int) -> int | None:
        """The next step that applies."""
        return next((s.number for s in self.stages[step + 1 :] if not s.skipped), None)

    def account(self, step: int, rolled: str = "") -> str:
        """A line for the log, up to this step. Only the dice named in `rolled` were ours."""
        asked, found = [], []
        for stage in self.stages[: step + 1]:
            if problem := next(filter(None, (blank.problem for blank in stage.blanks)), ""):
                raise Refusal(problem)
            asked += [_told(blank, rolled) for blank in stage.blanks if _is_news(blank)]
            found += [f"{line.label}: {line.text.rstrip('.')}" for line in stage.lines if line.text]
        if not (found or rolled):
            raise Refusal("There is no result to log yet. Fill in or roll what is missing.")
        given = f" ({', '.join(asked)})" if asked else ""
        return ". ".join((self.aid.name + given, *found))

    def _stage(self, number: int, part: Part) -> Stage:
        stage = Stage(number, part if isinstance(part, Step) else None)
        try:
            stage.skipped = bool(stage.step and not self._scope.value(stage.step.when))
        except Waiting:
            return stage
        except Refusal as refusal:
            stage.problem = str(refusal)
            return stage
        if stage.skipped:
            names = (*(i.name for i in part.inputs), *(r.name for r in part.results))
            self.values.update(dict.fromkeys(filter(None, names), 0))
        else:
            stage.blanks = list(filter(None, map(self._ask, part.inputs)))
            stage.lines = list(filter(None, map(self._work, part.results)))
        return stage

    def _ask(self, asked: Input) -> Blank | None:
        blank = Blank(asked, self.typed.get(asked.name, "").strip())
        try:
            if not self._scope.value(asked.when):
                self.values[asked.name] = 0
                return None
            self.values[asked.name] = self._read(blank)
        except Waiting:
            pass
        except Refusal as refusal:
            blank.problem = str(refusal)
        return blank

    def _read(self, blank: Blank) -> Value:
        asked = blank.input
        if asked.switch:
            if blank.text not in ("", "1"):
                raise Refusal(f"{asked.label} is 1 for on, or empty for off.")
            return bool(blank.text)
        if asked.options:
            options = self.aid.options(asked)
            blank.options = list(options)
            blank.text = blank.text or blank.options[0]
            if blank.text not in options:
                raise Refusal(f"{asked.label} has no choice “{blank.text[:40]}”.")
            return options[blank.text]
        low, high = asked.min, asked.max
        if asked.dice:
            blank.dice = Dice.of(self._scope.fill(asked.dice))
            low, high = blank.dice.lowest, blank.dice.highest
        if not blank.text and asked.default is None:
            raise Waiting
        blank.text = blank.text or str(asked.default)
        if not re.fullmatch(r"[+-]?[0-9]{1,13}", blank.text) or not low <= int(blank.text) <= high:
            raise Refusal(f"{asked.label}: type a whole number, {shown(low)} to {shown(high)}.")
        return int(blank.text)

    def _work(self, result: Result) -> Line | None:
        line = Line(result.label or "")
        try:
            applies = self._scope.value(result.when)
            self.values["value"] = value = self._scope.value(result.value) if applies else 0
            if result.name:
                self.values[result.name] = value
            if not applies:
                return None
            line.text = self._scope.fill(result.show)
        except Waiting:
            # A result that may not apply is left out until that is known.
            if result.when != "True":
                return None
        except Refusal as refusal:
            line.problem = str(refusal)
        return line if result.label or line.problem else None

    def _cell(self, table: str, key: Value, column: str) -> Value:
        grid = self.aid.tables[table]
        row, place = grid.find(key), grid.column(column)
        self.marked.add((table, row))
        cell = grid.rows[row][place]
        return grid.printed[row][place] if isinstance(cell, tuple) else cell

    def _total(self, table: str, column: str) -> Value:
        grid = self.aid.tables[table]
        place = grid.column(column)
        return sum(cell for row in grid.rows if isinstance(cell := row[place], int | float))


def _is_news(blank: Blank) -> bool:
    """Whether the log should name this input: it is not empty, off or nil."""
    return blank.text not in ("", "0", NO_CHOICE)


def _told(blank: Blank, rolled: str) -> str:
    label = blank.input.label
    if blank.input.switch:
        return label
    if blank.dice and blank.input.name == rolled:
        return f"{label} {blank.text}, rolled on {blank.dice}"
    return f"{label}: {blank.text}" if blank.options else f"{label} {blank.text}"

"""What an aid is made of. docs/aids.md describes each field."""

import ast
import keyword
from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from rules.aids import formulas
from rules.aids.formulas import LARGEST, LONGEST_TEXT, Value, shown
from rules.aids.functions import FUNCTIONS, Dice, signed
from rules.content.effects import Data
from rules.errors import Refusal

TABLE_FUNCTIONS = ("cell", "total")
MOST_AID_TERMS, MOST_FIELDS, MOST_STEPS = 3000, 100, 30
MOST_TABLES, MOST_ROWS, MOST_COLUMNS = 10, 500, 12


def _formula(text: str) -> str:
    formulas.parse(text)
    return text


def _template(text: str) -> str:
    for formula in formulas.holes(text):
        formulas.parse(formula)
    return text


Formula = Annotated[str, AfterValidator(_formula)]
Template = Annotated[str, Field(max_length=LONGEST_TEXT), AfterValidator(_template)]
Name = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]{0,29}$")]
Label = Annotated[str, Field(min_length=1, max_length=120)]
Text = Annotated[str, Field(max_length=LONGEST_TEXT)]
Whole = Annotated[int, Field(ge=-LARGEST, le=LARGEST)]
Plain = Whole | Annotated[float, Field(ge=-LARGEST, le=LARGEST)] | Text
Cell = Plain | tuple[Whole, Whole]  # a pair is a band: from, to


class Grid(Data):
    """A table, whose rows are found by their first cell."""

    title: Label | None = None
    columns: tuple[Label, ...] = Field(min_length=1, max_length=MOST_COLUMNS)
    rows: tuple[tuple[Cell, ...], ...] = Field(min_length=1, max_length=MOST_ROWS)
    signed: tuple[str, ...] = ()

    @model_validator(mode="after")
    def _is_square(self) -> Self:
        for number, row in enumerate(self.rows, 1):
            if len(row) != len(self.columns):
                raise ValueError(f"row {number} has {len(row)} cells, not {len(self.columns)}")
        if unknown := set(self.signed) - set(self.columns):
            raise ValueError(f"there is no column “{min(unknown)}”")
        return self

    def find(self, key: Value) -> int:
        for index, row in enumerate(self.rows):
            if _matches(row[0], key):
                return index
        raise Refusal(f"{shown(key)} is off the table.")

    def column(self, name: str) -> int:
        if name not in self.columns:
            raise Refusal(f"The table has no column “{name}”.")
        return self.columns.index(name)

    @cached_property
    def printed(self) -> list[list[str]]:
        signs = [column in self.signed for column in self.columns]
        return [list(map(_printed, row, signs)) for row in self.rows]

    @cached_property
    def numeric(self) -> list[bool]:
        """For each column, whether it holds figures, which are kept on one line."""
        return [
            any(not isinstance(cell, str) for cell in cells)
            for cells in zip(*self.rows, strict=True)
        ]


def _matches(cell: Cell, key: Value) -> bool:
    if isinstance(cell, tuple) and not isinstance(key, str):
        return cell[0] <= key <= cell[1]
    return cell == key


def _printed(cell: Cell, sign: bool) -> str:
    if isinstance(cell, tuple):
        return "–".join(dict.fromkeys(map(shown, cell)))
    return signed(cell) if sign and not isinstance(cell, str) else shown(cell)


class Input(Data):
    """A whole number, unless it has `options`, `dice` or `switch`."""

    name: Name
    label: Label
    hint: Text = ""
    when: Formula = "True"
    default: Whole | None = None
    min: Whole = 0
    max: Whole = 9999
    switch: bool = False
    dice: Template = ""
    options: Name | Annotated[tuple[tuple[Label, Plain], ...], Field(max_length=MOST_ROWS)] = ()

    @model_validator(mode="after")
    def _is_one_kind(self) -> Self:
        if sum(map(bool, (self.switch, self.dice, self.options, self.default is not None))) > 1:
            raise ValueError(f"{self.name} takes only one of default, switch, dice and options")
        if not self.min <= (self.min if self.default is None else self.default) <= self.max:
            raise ValueError(f"{self.name} needs min ≤ default ≤ max")
        if self.dice and not formulas.holes(self.dice):
            try:
                Dice.of(self.dice)
            except Refusal as refusal:
                raise ValueError(refusal) from refusal
        return self


class Result(Data):
    """Without a label it is only a stage in the working."""

    name: Name | None = None
    label: Label | None = None
    when: Formula = "True"
    value: Formula = "0"
    show: Template = "{value}"


class Part(Data):
    inputs: tuple[Input, ...] = Field((), max_length=MOST_FIELDS)
    results: tuple[Result, ...] = Field((), max_length=MOST_FIELDS)


class Step(Part):
    name: Label
    text: Text = ""
    when: Formula = "True"


class Workings(Part):
    facts: tuple[Label, ...] = Field((), max_length=8)
    steps: tuple[Step, ...] = Field((), max_length=MOST_STEPS)
    tables: dict[Name, Grid] = Field({}, max_length=MOST_TABLES)

    @property
    def shape(self) -> str:
        if self.steps:
            return "procedure"
        if not self.tables:
            return "action card"
        return "roll table" if any(field.dice for field in self.inputs) else "lookup table"

    def options(self, field: Input) -> dict[str, Value]:
        if not isinstance(field.options, str):
            return dict(field.options)
        grid = self.tables[field.options]
        keys = (row[0][0] if isinstance(row[0], tuple) else row[0] for row in grid.rows)
        return {printed[0]: key for printed, key in zip(grid.printed, keys, strict=True)}

    def words(self) -> Iterator[str]:
        yield from self.facts
        for step in self.steps:
            yield f"{step.name}. {step.text}"
        for grid in self.tables.values():
            yield from (" | ".join(row) for row in grid.printed)

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        parts: tuple[Part, ...] = (self, *self.steps)
        if sum(len(part.inputs) + len(part.results) for part in parts) > MOST_FIELDS:
            raise ValueError(f"an aid has at most {MOST_FIELDS} inputs and results")
        terms = 0
        for formula, known in self._formulas():
            tree = formulas.parse(formula)
            if (terms := terms + formulas.size(tree)) > MOST_AID_TERMS:
                raise ValueError(f"an aid's formulas have at most {MOST_AID_TERMS:,} terms in all")
            if unknown := formulas.names(tree) - known:
                raise ValueError(f"“{formula}” uses {min(unknown)}, which nothing before it gives")
            for function, arguments in formulas.calls(tree):
                self._check_call(function, arguments)
        return self

    def _formulas(self) -> Iterator[tuple[str, set[str]]]:
        """In the order of working, each with the names that it may use."""
        known: set[str] = set()
        for part in (self, *self.steps):
            yield getattr(part, "when", "True"), known
            for field in part.inputs:
                yield from ((text, known) for text in (field.when, *formulas.holes(field.dice)))
                if isinstance(field.options, str):
                    self._table(field.options)
                _claim(field.name, known)
            for result in part.results:
                yield from ((text, known) for text in (result.when, result.value))
                yield from ((text, known | {"value"}) for text in formulas.holes(result.show))
                if result.name:
                    _claim(result.name, known)

    def _check_call(self, function: str, arguments: list[ast.expr]) -> None:
        if function in TABLE_FUNCTIONS:
            ends = (*arguments[:1], *arguments[1:][-1:])
            quoted = [end.value for end in ends if isinstance(end, ast.Constant)]
            if len(quoted) < 2:
                raise ValueError(f"{function} takes a quoted table first and a quoted column last")
            if quoted[1] not in self._table(str(quoted[0])).columns:
                raise ValueError(f"table {quoted[0]!s} has no column “{quoted[1]!s}”")
        elif function not in FUNCTIONS:
            raise ValueError(f"there is no function “{function}”")

    def _table(self, name: str) -> Grid:
        if name not in self.tables:
            raise ValueError(f"there is no table “{name}”")
        return self.tables[name]


def _claim(name: str, known: set[str]) -> None:
    if name in (*known, *FUNCTIONS, *TABLE_FUNCTIONS, "value") or keyword.iskeyword(name):
        raise ValueError(f"the name “{name}” is already taken")
    known.add(name)

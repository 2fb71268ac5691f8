"""Formulas, and texts with {formulas} in them. There are no loops, so size bounds their cost."""

import ast
import operator
import re
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache, partial
from typing import Any

from simpleeval import NameNotDefined, SimpleEval  # type: ignore[import-untyped]

from rules.errors import Refusal

Value = bool | int | float | str
Functions = Mapping[str, Callable[..., Value]]

LONGEST_FORMULA, MOST_TERMS, LONGEST_TEXT, LARGEST = 500, 120, 2000, 10**12
HOLE = re.compile(r"\{([^{}]*)\}")


class Waiting(Exception):
    """The formula needs something that has not been filled in or rolled yet."""


def _arithmetic(operation: Callable[..., float], *operands: Value) -> float:
    # Text is kept out, since * and % would repeat or pad it without bound.
    if any(isinstance(operand, str) for operand in operands):
        raise TypeError
    result = operation(*operands)
    if not -LARGEST <= result <= LARGEST:
        raise Refusal(f"A number in the formula grew past {LARGEST:,}.")
    return result


ARITHMETIC: dict[type, Any] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
OPERATORS: dict[type, Any] = {
    **{node: partial(_arithmetic, operation) for node, operation in ARITHMETIC.items()},
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Not: operator.not_,
}
TERMS = (ast.Constant, ast.Name, ast.Call, ast.IfExp, ast.BoolOp, ast.BinOp, ast.UnaryOp)
SYNTAX = (*TERMS, *OPERATORS, ast.Compare, ast.And, ast.Or, ast.Load)


@lru_cache(maxsize=2048)
def parse(formula: str) -> ast.expr:
    """Raises ValueError for anything outside the small language of docs/aids.md."""
    if len(formula) > LONGEST_FORMULA:
        raise ValueError(f"a formula takes at most {LONGEST_FORMULA} characters")
    try:
        tree = ast.parse(formula.strip(), mode="eval").body
    except SyntaxError as error:
        raise ValueError(f"“{formula}” is not a formula: {error.msg}") from error
    if size(tree) > MOST_TERMS:
        raise ValueError(f"a formula has at most {MOST_TERMS} terms")
    if not all(map(_allowed, ast.walk(tree))):
        raise ValueError(
            f"“{formula}” may use only numbers up to {LARGEST:,}, quoted text, names, functions, "
            "+ - * / // %, comparisons, and, or, not, and if … else"
        )
    return tree


def _allowed(node: ast.AST) -> bool:
    if isinstance(node, ast.Constant):
        if isinstance(node.value, str):
            return node.value.isprintable()
        return isinstance(node.value, int | float) and node.value <= LARGEST
    if isinstance(node, ast.Call):
        return isinstance(node.func, ast.Name)
    return isinstance(node, SYNTAX)


def size(tree: ast.expr) -> int:
    return sum(isinstance(node, ast.expr) for node in ast.walk(tree))


def holes(text: str) -> list[str]:
    if re.search("[{}]", HOLE.sub("", text)):
        raise ValueError(f"“{text}” has a brace without its partner")
    return HOLE.findall(text)


def calls(tree: ast.expr) -> Iterator[tuple[str, list[ast.expr]]]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            yield node.func.id, node.args


def names(tree: ast.expr) -> set[str]:
    called = {node.func for node in ast.walk(tree) if isinstance(node, ast.Call)}
    return {n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and n not in called}


def shown(value: Value) -> str:
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if isinstance(value, str):
        return value
    return f"{round(value, 2) + 0:,.2f}".rstrip("0").rstrip(".").replace("-", "−")


class Scope:
    """The values known so far."""

    def __init__(self, functions: Functions) -> None:
        self.values: dict[str, Value] = {}
        self._evaluator = SimpleEval(OPERATORS, dict(functions), self.values)

    def value(self, formula: str) -> Value:
        try:
            value: Value = self._evaluator.eval(formula, parse(formula))
        except NameNotDefined as error:
            raise Waiting from error
        except ZeroDivisionError as error:
            raise Refusal(f"“{formula}” divides by zero.") from error
        except TypeError as error:
            raise Refusal(f"“{formula}” is given a wrong kind or number of values.") from error
        return value

    def fill(self, text: str) -> str:
        filled = HOLE.sub(lambda hole: shown(self.value(hole[1])), text)
        if len(filled) > LONGEST_TEXT:
            raise Refusal(f"A result takes at most {LONGEST_TEXT:,} characters.")
        return filled

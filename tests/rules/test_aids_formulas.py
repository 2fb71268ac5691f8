import tomllib
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from rules.aids.formulas import LARGEST, Scope, Waiting, parse
from rules.aids.functions import FUNCTIONS, at_least, at_most
from rules.aids.working import Working
from rules.content.entries import Aid
from rules.errors import Refusal

GRID = {"t": {"columns": ["Key", "Cost"], "rows": [[[1, 3], 10], ["named", 5]]}}


def aid(**fields):
    return Aid.model_validate({"id": "test", "pack": "test", "name": "Test", **fields})


@pytest.mark.parametrize(
    ("text", "filled"),
    [
        ("{1 + 2 * 3}", "7"),
        ("{7 / 2} and {7 // 2} and {7 % 2}", "3.5 and 3 and 1"),
        ("{floor(-1.5)}, {ceil(1.2)}, {abs(-2)}, {min(3, 1)}, {max(3, 1)}", "−2, 2, 2, 1, 3"),
        ("{'a' if 1 < 2 <= 2 and not False else 'b'}", "a"),
        ("{1 == 1}", "Yes"),
        ("{signed(0)} {signed(-4)} {percent(1 / 3)}", "+0 −4 33.3%"),
        ("{steps(-2)}; {steps(0)}", "hindered 2 steps; no change"),
        ("{100 * 100}", "10,000"),
        ("{-1 / 1000}", "0"),
    ],
)
def test_formulas_in_text(text, filled):
    assert Scope(FUNCTIONS).fill(text) == filled


@pytest.mark.parametrize(
    ("formula", "why"),
    [
        ("", "not a formula"),
        ("1 +", "not a formula"),
        ("a = 1", "not a formula"),
        ("9 ** 9 ** 9", "may use only"),
        ("1 << 99", "may use only"),
        ("'a'.upper()", "may use only"),
        ("name[0]", "may use only"),
        ("[n for n in name]", "may use only"),
        ("(lambda: 1)()", "may use only"),
        ("f'{1:999999}'", "may use only"),
        ("max(1, key=2)", "may use only"),
        ("1e999", "may use only"),
        ("None", "may use only"),
        (r"'\ud800'", "may use only"),
        ("1" + " " * 500, "at most 500 characters"),
        ("-" * 400 + "1", "at most 120 terms"),
        ("(" * 240 + "1" + ")" * 240, "not a formula"),
    ],
)
def test_what_is_outside_the_language_is_refused(formula, why):
    with pytest.raises(ValueError, match=why):
        parse(formula)


@pytest.mark.parametrize(
    ("formula", "why"),
    [
        ("1 / 0", "divides by zero"),
        ("'a' * 999999", "wrong kind"),
        ("'%999999d' % 1", "wrong kind"),
        ("'a' < 1", "wrong kind"),
        ("floor()", "wrong kind"),
        ("999999999 * 999999999", "grew past"),
        ("at_most('51d6', 3)", "1 to 50 dice"),
        ("at_most('1d0', 3)", "1 to 50 dice"),
        ("at_most('lots', 3)", "not dice"),
    ],
)
def test_a_formula_that_goes_wrong_says_why(formula, why):
    with pytest.raises(Refusal, match=why):
        Scope(FUNCTIONS).value(formula)


ATOMS = st.sampled_from(["0", "3", "0.5", "999999999999", "'a'", "''", "'2d6'", "True", "unknown"])
FORMULAS = st.recursive(
    ATOMS,
    lambda inner: (
        st.builds("({} {} {})".format, inner, st.sampled_from([*"+-*/%<", "//", "or"]), inner)
        | st.builds(
            lambda name, values: f"{name}({', '.join(values)})",
            st.sampled_from(sorted(FUNCTIONS)),
            st.lists(inner, max_size=2),
        )
    ),
    max_leaves=8,
)


@given(st.lists(FORMULAS, min_size=5, max_size=10))
def test_any_formula_gives_a_bounded_value_or_a_refusal(formulas):
    for formula in formulas:
        try:
            value = Scope(FUNCTIONS).value(formula)
        except (Refusal, Waiting):
            continue
        assert len(value) < 100 if isinstance(value, str) else abs(value) <= LARGEST


@given(st.integers(1, 4), st.integers(1, 8), st.integers(-3, 3), st.integers(-5, 40))
def test_chances_agree_with_counting_every_roll(number, sides, bonus, target):
    totals = [sum(faces) + bonus for faces in product(range(1, sides + 1), repeat=number)]
    dice = f"{number}d{sides}{bonus:+}"
    below, above = sum(t <= target for t in totals), sum(t >= target for t in totals)
    assert at_most(dice, target) == pytest.approx(Fraction(below, len(totals)))
    assert at_least(dice, target) == pytest.approx(Fraction(above, len(totals)))


N = {"name": "n", "label": "N"}
FAULTS = {
    "uses later, which nothing before": {"results": [{"value": "later"}, {"name": "later"}]},
    "uses itself": {"results": [{"name": "itself", "value": "itself"}]},
    "uses floor": {"results": [{"value": "floor"}]},
    "no function “open”": {"results": [{"value": "open('x')"}]},
    "no table “x”": {"inputs": [N | {"options": "x"}]},
    "no column “Price”": {"tables": GRID, "results": [{"value": "cell('t', 1, 'Price')"}]},
    "a quoted table": {"inputs": [N], "tables": GRID, "results": [{"value": "total(n, 'Cost')"}]},
    "“n” is already taken": {"inputs": [N, N]},
    "“min” is already taken": {"results": [{"name": "min"}]},
    "only one of": {"inputs": [N | {"switch": True, "dice": "1d6"}]},
    "min ≤ default": {"inputs": [N | {"default": -1}]},
    "1 to 50 dice": {"inputs": [N | {"dice": "9999d6"}]},
    "brace without": {"results": [{"show": "{1"}]},
    "row 1 has 1 cells, not 2": {"tables": {"t": {"columns": ["A", "B"], "rows": [[1]]}}},
    "at most 500 items": {"tables": {"t": {"columns": ["A"], "rows": [[1]] * 501}}},
    "at most 3,000 terms": {"results": [{"value": "+".join("1" * 50)}] * 40},
    "at most 100 inputs and results": {"steps": [{"name": "S", "results": [{}] * 60}] * 2},
}


@pytest.mark.parametrize("why", FAULTS)
def test_a_faulty_aid_is_refused_when_it_is_read(why):
    with pytest.raises(ValidationError, match=why):
        aid(**FAULTS[why])


def test_squaring_again_and_again_is_stopped():
    results = [{"name": "n0", "value": "10"}]
    results += [{"name": f"n{n + 1}", "value": f"n{n} * n{n}"} for n in range(90)]
    working = Working(aid(results=results), {})
    assert max(working.values.values()) == 10**8
    assert "grew past" in working.stages[0].lines[0].problem


def test_a_result_cannot_swell_by_repeating_a_cell():
    grid = {"t": {"columns": ["Key", "Text"], "rows": [[1, "x" * 1500]]}}
    result = {"label": "Long", "value": "cell('t', 1, 'Text')", "show": "{value}{value}"}
    (line,) = Working(aid(tables=grid, results=[result]), {}).stages[0].lines
    assert (line.text, line.problem) == ("", "A result takes at most 2,000 characters.")


def test_rows_are_found_by_band_or_name_and_marked():
    results = [{"name": "band", "value": "cell('t', 3, 'Cost') + total('t', 'Cost')"}]
    working = Working(aid(tables=GRID, results=results), {})
    assert (working.values["band"], working.marked) == (25, {("t", 0)})


def test_the_example_in_the_manual_works():
    manual = (Path(__file__).parents[2] / "docs/aids.md").read_text("utf-8")
    example = tomllib.loads(manual.split("```toml")[1].split("```")[0])["aid"]["haggling"]
    working = Working(aid(**example), {"regular": "1", "roll": "10"})
    assert working.stages[0].lines[0].text == "75 coins"

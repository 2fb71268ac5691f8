from collections import Counter

import pytest

from rules import dice


@pytest.mark.parametrize(
    ("expression", "ways"),
    [
        ("4", {4: 1}),
        ("1d6+2", dict.fromkeys(range(3, 9), 1)),
        ("2d3-1", {1: 1, 2: 2, 3: 3, 4: 2, 5: 1}),
    ],
)
def test_a_fixed_roll_falls_as_dice_do(expression, ways):
    rolls = Counter(dice.fixed_roll(expression, str(n)) for n in range(1000 * sum(ways.values())))
    assert rolls == pytest.approx({total: 1000 * n for total, n in ways.items()}, rel=0.1)

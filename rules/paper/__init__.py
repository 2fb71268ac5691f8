"""Copying in a character whose totals are known, but not the choices behind them."""

from rules.paper.copying import copy_in, rules_for
from rules.paper.model import Paper, PaperAbility, PaperAttack

__all__ = ["Paper", "PaperAbility", "PaperAttack", "copy_in", "rules_for"]

"""Where touching an ability leads: to a roll, filled in, or straight to paying for it."""

from typing import NamedTuple

from rules.content import effects as fx
from rules.content.cost import parse_cost
from rules.sheet import attacks
from rules.sheet.model import Ability, Modifier, Sheet


class Opening(NamedTuple):
    """The few fields of an Attempt that are filled in."""

    task: str
    difficulty: int | None = None
    effort: int | None = None
    switches: str | None = None  # one at most

    @property
    def query(self) -> dict[str, object]:
        return {name: value for name, value in self._asdict().items() if value is not None}


def roll_for(sheet: Sheet, ability: Ability) -> Opening | None:
    """None where there is nothing to roll or decide. Paying first would otherwise pay twice."""
    if ability.passive and not ability.unprepared:
        return None
    for attack in sheet.attacks:
        if attack.cost and attack.ability == ability.name:
            return Opening(f"attack:{attack.id}")
    for modifier in sheet.modifiers:
        if modifier.cost and modifier.source == ability.name and (task := _task(sheet, modifier)):
            return Opening(task, effort=1 if modifier.needs_effort else None, switches=modifier.key)
    difficulty = getattr(ability.entry, "difficulty", None)
    to_decide = ability.unprepared or ability.scales or len(ability.states) > 1
    needs_roll = getattr(ability.entry, "needs_roll", False)
    if needs_roll or to_decide or (ability.takes_an_action and not ability.states):
        return Opening(f"ability:{ability.id}", difficulty)
    return None


def _task(sheet: Sheet, modifier: Modifier) -> str:
    """The likeliest task that it alters."""
    if modifier.on_attacks:
        reached = (a for a in sheet.attacks if modifier in attacks.reaching(a, "", [modifier]))
        return next((f"attack:{attack.id}" for attack in reached), "")
    paid_from = next(iter(parse_cost(modifier.cost).pools), "might")
    target = {"all": paid_from, "defense": "speed defense"}.get(modifier.target, modifier.target)
    return f"stat:{target}" if target in fx.STATS else f"skill:{target}"

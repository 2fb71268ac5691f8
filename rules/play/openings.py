"""Where touching an ability leads: to a roll, filled in, or straight to paying for it."""

from rules.content import effects as fx
from rules.content.cost import parse_cost
from rules.play.tasks import Attempt
from rules.sheet import attacks
from rules.sheet.model import Ability, Modifier, Sheet


def roll_for(sheet: Sheet, ability: Ability) -> Attempt | None:
    """None where there is nothing to roll or decide. Paying first would otherwise pay twice."""
    if ability.passive and not ability.unprepared:
        return None
    for attack in sheet.attacks:
        if attack.cost and attack.ability == ability.name:
            return Attempt(task=f"attack:{attack.id}")
    for modifier in sheet.modifiers:
        if modifier.cost and modifier.source == ability.name and (task := _task(sheet, modifier)):
            return Attempt(task=task, switches=[modifier.key], effort=int(modifier.needs_effort))
    difficulty = getattr(ability.entry, "difficulty", None)
    to_decide = ability.unprepared or ability.scales or len(ability.states) > 1
    needs_roll = getattr(ability.entry, "needs_roll", False)
    if needs_roll or to_decide or (ability.takes_an_action and not ability.states):
        return Attempt(task=f"ability:{ability.id}", difficulty=difficulty)
    return None


def address(attempt: Attempt) -> dict[str, object]:
    """The roll panel's query. An opening has one switch at most."""
    fields = attempt.model_dump(exclude_defaults=True)
    return {name: value[0] if isinstance(value, list) else value for name, value in fields.items()}


def _task(sheet: Sheet, modifier: Modifier) -> str:
    """The likeliest task that it alters."""
    if modifier.on_attacks:
        reached = (a for a in sheet.attacks if modifier in attacks.reaching(a, "", [modifier]))
        return next((f"attack:{attack.id}" for attack in reached), "")
    paid_from = next(iter(parse_cost(modifier.cost).pools), "might")
    target = {"all": paid_from, "defense": "speed defense"}.get(modifier.target, modifier.target)
    return f"stat:{target}" if target in fx.STATS else f"skill:{target}"

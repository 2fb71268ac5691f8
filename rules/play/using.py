"""Using abilities, and the states that they switch."""

from rules.content.cost import parse_cost
from rules.errors import Refusal, with_id
from rules.play import costs, experience
from rules.play.state import Start
from rules.play.tasks import Plan
from rules.sheet.model import Ability, Sheet, Toggle
from rules.words import listing, plural

MOST_PREPARED = 3
CASTING_TIMES = {"low": "ten minutes", "mid": "an hour", "high": "ten hours"}


def commit(sheet: Sheet, plan: Plan) -> list[str]:
    """Pays for a planned action, whatever comes of it. Returns what it took, in words."""
    if plan.blocked:
        raise Refusal(plan.blocked)
    took = [plural(plan.levels, "level") + " of Effort"] if plan.levels else []
    took += [costs.said(sheet, plan.points)] if plan.points else []
    took += [_cast(sheet, spell, plan.attempt.with_recovery) for spell in plan.spells]
    experience.spend(sheet, parse_cost(plan.task.cost).xp)
    costs.pay(sheet, plan.points)
    ability = plan.task.ability
    if ability and plan.starts and ability.owed_effort is not None:
        sheet.play.repeats[plan.starts.state] = ability.owed_effort + 1
    return took


def start(sheet: Sheet, paid_for: Start | None) -> None:
    # By the time of a reroll, the ability may be gone.
    if paid_for and any(toggle.id == paid_for.state for toggle in sheet.toggles):
        switch(sheet, paid_for.state, on=True, effort=paid_for.effort)


def _cast(sheet: Sheet, spell: Ability, with_recovery: bool) -> str:
    if not with_recovery:
        return f"{casting_time(spell.entry)} to cast"
    roll = sheet.next_recovery
    if roll is None or roll.rest == "ten-hours":
        raise Refusal("Casting it at once takes a recovery roll, and no short one is left.")
    sheet.play.recoveries_used += 1
    return f"the {roll.time} recovery roll"


def use(sheet: Sheet, plan: Plan) -> str:
    took = commit(sheet, plan)
    start(sheet, plan.starts)
    return f"Used {plan.task.name}" + (f" for {listing(took)}" if took else "")


def casting_time(entry: object) -> str:
    return CASTING_TIMES[getattr(entry, "grade", None) or "low"]


def find_toggle(sheet: Sheet, id: str) -> Toggle:
    return with_id(sheet.toggles, id, "That is no longer on this sheet.")


def switch(sheet: Sheet, id: str, on: bool, effort: int = 0) -> str:
    toggle = find_toggle(sheet, id)
    rivals = [t for t in sheet.toggles if on and t.on and t.group and t.group == toggle.group]
    for ending in rivals if on else [toggle]:
        sheet.play.states.pop(ending.id, None)
    if on:
        sheet.play.states[id] = effort
        sheet.play.lasted.pop(id, None)
        sheet.play.ended = [
            ended for ended in sheet.play.ended if ended not in (id, toggle.follows)
        ]
    return f"{toggle.name} {'is on' if on else 'ended'}"


def end_unheld(sheet: Sheet) -> bool:
    """A state ends with whatever held it: another state, an ability or a thing. Did any?"""
    unheld = sheet.play.states.keys() - {toggle.id for toggle in sheet.toggles}
    for id in unheld:
        del sheet.play.states[id]
    return bool(unheld)


def prepare(sheet: Sheet, spell: str, instead_of: str) -> str:
    """A spellbook trades a learned spell for a known ability of the same grade, up to three."""
    owned = {ability.id: ability for ability in sheet.abilities}
    if spell not in owned or owned[spell].via not in ("spell", "psionic"):
        raise Refusal("Only a spell or psionic ability learned with XP can be prepared.")
    sheet.play.prepared.pop(spell, None)
    if not instead_of:
        return f"{owned[spell].name} is no longer prepared"
    other = owned.get(instead_of)
    if (
        other is None
        or other.via not in ("type", "focus")
        or instead_of in sheet.play.prepared.values()
    ):
        raise Refusal("Choose a type or focus ability that is still prepared.")
    if casting_time(other.entry) != casting_time(owned[spell].entry):
        raise Refusal(f"{other.name} and {owned[spell].name} are not of the same tier of power.")
    if len(sheet.play.prepared) >= MOST_PREPARED:
        raise Refusal(f"At most {MOST_PREPARED} can be exchanged at a time.")
    sheet.play.prepared[spell] = instead_of
    return f"Prepared {owned[spell].name} in place of {other.name}"

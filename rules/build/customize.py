"""Optional rules that bend a type or a focus."""

from __future__ import annotations

from rules.build import arms, grants
from rules.build.advancement import TRAIN_A_SKILL
from rules.build.facts import Origin
from rules.build.slots import Form, Option, Slot, menu
from rules.build.walk import Walk
from rules.content import effects as fx
from rules.house_rules import CORE
from rules.words import capital

HIGHEST_TRADED_POOL = 20
MOST_TRADED = 10
ORIGIN = Origin("custom", "Customized type", "options")


def optional_rule(walk: Walk, on: bool, slot: str, name: str) -> bool:
    """Whether to ask. What a character already has stays, even where the rule is off."""
    if not on and walk.answered(slot):
        walk.notices.append(f"{name}: not a rule at this table, but your character keeps it.")
    return on or walk.answered(slot)


def _ask(
    walk: Walk, name: str, label: str, options: list[Option], count: int = 1, form: Form = "chips"
) -> list[Option]:
    slot = menu(f"custom.{name}", label, ORIGIN.step, options)
    slot.count, slot.need, slot.form = count, "optional", form
    if not optional_rule(walk, walk.rules.customize, slot.id, label):
        return []
    return walk.ask(slot, ORIGIN)


def _stats(most: int = 1) -> list[Option]:
    return [Option(stat, capital(stat), most=most) for stat in fx.STATS]


def _owed(walk: Walk, name: str, label: str, options: list[Option], count: int = 1) -> list[Option]:
    slot = menu(f"custom.{name}", label, ORIGIN.step, options)
    slot.count, slot.form = count, "points" if count > 1 else "chips"
    return walk.ask(slot, ORIGIN)


def _change(walk: Walk, stat: str, amount: int) -> None:
    walk.apply([fx.plus(stat, amount)], ORIGIN)


def customize_type(walk: Walk) -> None:
    if not walk.rules.customize and not any(id.startswith("custom.") for id in walk.build.answers):
        return
    _trade_points(walk)
    for option in _ask(walk, "edge", "Start with your Edge in another stat", _stats()):
        walk.facts = [fact for fact in walk.facts if not _is_edge(fact[0])]
        walk.slots = {id: slot for id, slot in walk.slots.items() if slot.topic != "edge"}
        _change(walk, f"edge.{option.value}", 1)
    if _ask(walk, "cypher", "Bear one cypher fewer, for a skill", [Option("yes", "Give one up")]):
        _change(walk, "cyphers", -1)
        walk.apply([TRAIN_A_SKILL], ORIGIN.under("cypher"))
    _give_up_weapons(walk)
    _take_weakness(walk)
    _take_inability(walk)


def _is_edge(effect: fx.Effect) -> bool:
    return type(effect) is fx.Stat and effect.stat.startswith("edge.")


def _trade_points(walk: Walk) -> None:
    past = walk.past()
    givers, takers = _stats(), _stats()
    for option in givers:
        option.most = past.number(f"pool.{option.value}") - 1
    given = _ask(walk, "pools-from", "Pool points to move", givers, MOST_TRADED, "points")
    if not given:
        return
    for option in given:
        _change(walk, f"pool.{option.value}", -1)
    for option in takers:
        option.most = HIGHEST_TRADED_POOL - walk.past().number(f"pool.{option.value}")
    for option in _owed(walk, "pools-to", "Where the moved points go", takers, len(given)):
        _change(walk, f"pool.{option.value}", 1)


def _give_up_weapons(walk: Walk) -> None:
    known = arms.practice_from(effect for effect, _ in walk.facts)
    options = [Option(weight, f"{capital(weight)} weapons") for weight in known]
    for option in _ask(walk, "weapons", "Give up practice with weapons, for a skill", options):
        walk.facts = [fact for fact in walk.facts if type(fact[0]) is not fx.Practice]
        kept = fx.Practice(practice=tuple(w for w in known if w != option.value))
        walk.apply([kept, TRAIN_A_SKILL], ORIGIN.under("weapons"))


def _take_weakness(walk: Walk) -> None:
    options = _stats()
    for option in options:
        if walk.past().number(f"edge.{option.value}"):
            option.blocked = "Only a stat with no Edge"
    label = "Take a weakness (spending costs 1 more), for +1 Edge elsewhere"
    for weak in _ask(walk, "weakness", label, options):
        _change(walk, f"weakness.{weak.value}", 1)
        others = [option for option in _stats() if option.value != weak.value]
        for option in _owed(walk, "weakness-edge", "Edge gained for the weakness", others):
            _change(walk, f"edge.{option.value}", 1)


def _take_inability(walk: Walk) -> None:
    slot = Slot(
        "custom.inability",
        "Take an inability, for a skill",
        ORIGIN.step,
        walk.catalog.skills.keys,
        lambda value: Option(value, capital(value)),
        need="optional",
        typed=True,
    )
    if optional_rule(walk, walk.rules.customize, slot.id, slot.label):
        for option in walk.ask(slot, ORIGIN):
            inability = fx.Skill(skill=option.value, rank="inability")
            walk.apply([inability, TRAIN_A_SKILL], ORIGIN.under("inability"))


def substitute_focus_ability(walk: Walk, origin: Origin) -> None:
    id, label = f"tier-{origin.tier}.substitute", "Trade a focus ability for a general one"
    if not optional_rule(walk, walk.rules.substitutes, id, label):
        return
    gained = [gain for gain in walk.gains if gain.via == "focus" and gain.tier == origin.tier]
    if lost := grants.give_up(walk, id, label, origin, gained):
        ids = sum(walk.catalog.packs[CORE].substitutes[: origin.tier], ())
        label = f"In place of {lost.entry.name}"
        slot = grants.entry_slot(walk, f"{id}-in", label, origin, "ability", lambda: ids)
        grants.gain_chosen(walk, slot, origin)


def assign_power_shifts(walk: Walk, origin: Origin) -> None:
    id = "power-shifts"
    if not optional_rule(walk, bool(walk.rules.power_shifts), id, "Power shifts"):
        return
    held = walk.build.answers.get(id, [])
    count = max(walk.rules.power_shifts, len(held))
    shifts = walk.catalog.kinds["power-shift"]
    slot = grants.entry_slot(
        walk, id, f"Assign {count} power shifts", origin, "power-shift", shifts.keys
    )
    plain = slot.option

    def capped(value: str) -> Option | None:
        if option := plain(value):
            option.most = max(walk.rules.shift_cap, held.count(value))
        return option

    slot.option, slot.count = capped, count
    grants.gain_chosen(walk, slot, origin)

"""Changes to a Build, each checked against the slots that are open now."""

from collections import Counter

from rules.build import advancement
from rules.build.record import MOST_ADDITIONS, MOST_ADVANCES, STEPS_A_TIER, Addition, Answers, Build
from rules.build.slots import Option, Slot, waiver
from rules.errors import Refusal
from rules.house_rules import HouseRules
from rules.words import plural, slug


def pick(answers: Answers, slot: Slot, value: str, waivers: list[str] | None = None) -> Option:
    """Adds an answer, or replaces the only one. Given waivers, it records the GM's leave."""
    option = slot.option(value)
    if option is None:
        too_long = slot.typed and len(value) > 1
        raise Refusal("That is too long." if too_long else f"“{value}” is not on offer here.")
    if option.blocked:
        if waivers is None:
            raise Refusal(f"{option.name}: {option.blocked}.")
        waivers.append(waiver(slot.id, value))
    kept = [] if slot.count == 1 else [chosen.value for chosen in slot.chosen]
    if len(kept) >= slot.count:
        noun = "points are spent" if slot.form == "points" else "are chosen"
        raise Refusal(f"All {slot.count} {noun}. Take one back first.")
    if kept.count(value) >= option.most:
        raise Refusal(f"{option.name} cannot be taken again.")
    answers[slot.id] = sorted([*kept, value])
    return option


def typed_value(slot: Slot, text: str, kind: str = "") -> str:
    """What the player typed, in the form that the slot stores."""
    if not slot.typed:
        raise Refusal("Pick from the list here.")
    text = " ".join(text.split())
    if slot.typed_kinds:
        return f"{kind if kind in slot.typed_kinds else slot.typed_kinds[0]}: {text}"
    if slot.topic == "weapons":
        return slug(text)
    return text if slot.form in ("lines", "text") else text.lower()


def unpick(answers: Answers, slot: Slot, value: str) -> None:
    held = answers.get(slot.id, [])
    if value in held:
        held.remove(value)
    if not held:
        answers.pop(slot.id, None)


def share_points(answers: Answers, slot: Slot, points: dict[str, int]) -> None:
    if slot.form != "points":
        raise Refusal("There are no points to share here.")
    for value, count in points.items():
        option = slot.option(value)
        if option is None:
            raise Refusal(f"“{value}” is not on offer here.")
        if count < 0:
            raise Refusal(f"{option.name} cannot get fewer than 0 points.")
    if (total := sum(points.values())) > slot.count:
        over = plural(total - slot.count, "point")
        raise Refusal(f"That is {over} too many: you have {slot.count} to share.")
    for option in slot.options():
        if points.get(option.value, 0) > option.most:
            raise Refusal(f"{option.name} can take {option.most} at most.")
    answers[slot.id] = sorted(Counter(points).elements())


def next_round(build: Build) -> int:
    return build.advances // STEPS_A_TIER + 1


def steps_bought(build: Build) -> list[str]:
    """Toward the next tier. A step that was taken back may still be among the answers."""
    stored = build.answers.get(advancement.steps_slot(next_round(build)), [])
    return stored[: build.advances % STEPS_A_TIER]


def steps_on_offer(build: Build, rules: HouseRules, effort: int) -> list[Option]:
    bought = steps_bought(build)
    options = advancement.step_options(rules, bought, effort)
    for option in options:
        if option.value in bought:
            option.blocked = "Already bought this tier"
    return options


def buy_step(build: Build, rules: HouseRules, effort: int, step: str) -> Option:
    option = next((o for o in steps_on_offer(build, rules, effort) if o.value == step), None)
    if option is None or build.advances >= MOST_ADVANCES:
        raise Refusal("That step is not on offer.")
    if option.blocked:
        raise Refusal(f"{option.name}: {option.blocked}.")
    build.answers[advancement.steps_slot(next_round(build))] = sorted([*steps_bought(build), step])
    build.advances += 1
    return option


def add(build: Build, id: str, addition: Addition) -> None:
    if len(build.additions) >= MOST_ADDITIONS:
        raise Refusal(f"A character holds at most {MOST_ADDITIONS} entries of their own.")
    addition.order = 1 + max((other.order for other in build.additions.values()), default=0)
    addition.tier = next_round(build)
    build.additions[id] = addition

"""A step's answers in a few lines: “From Warrior: Bash, Combat Prowess (Melee)”."""

from collections import defaultdict
from dataclasses import replace

from builder.layout import is_loss
from builder.steps import Step
from rules.build.slots import Slot
from rules.words import capital

NOT_CHOSEN = "not chosen"


def lines(step: Step) -> dict[str, str]:
    """Answers by their heading, which is empty where the step's title says it."""
    step = replace(step, slots=[slot for slot in step.slots if slot.chosen or slot.open])
    brought = {
        s.id for slot in step.slots for o in slot.chosen for s in step.brought(slot, o.value)
    }
    answers: dict[str, list[str]] = defaultdict(list)
    for slot in step.slots:
        if slot.id not in brought:
            answers[_heading(slot)] += _answers(step, slot)
    return {
        "" if heading == step.title else heading: ", ".join(names) or NOT_CHOSEN
        for heading, names in answers.items()
    }


def _heading(slot: Slot) -> str:
    """A slot's label may be a prompt, such as “Choose 4 Warrior abilities”."""
    if slot.form == "points":
        return "Points" if slot.step == "pools" else slot.source
    if (slot.form == "gear" and slot.topic) or slot.topic == "power-shift":
        return capital(slot.topic.replace("-", " ")) + ("" if slot.topic == "armor" else "s")
    if slot.label.startswith("Choose "):
        return f"From {slot.source}"
    return "Gave up" if is_loss(slot) else slot.label


def _answers(step: Step, slot: Slot) -> list[str]:
    names = []
    options = {option.value: option for option in slot.chosen}
    order = slot.values() if slot.form == "points" else options
    for option in (options[value] for value in order if value in options):
        times = slot.times(option.value)
        count = f" +{times}" if slot.form == "points" else f" ×{times}" * (times > 1)
        details = "; ".join(_detail(step, other) for other in step.brought(slot, option.value))
        names.append(option.name + count + (f" ({details})" if details else ""))
    return names


def _detail(step: Step, slot: Slot) -> str:
    names = ", ".join(_answers(step, slot))
    return f"gave up {names}" if names and is_loss(slot) else names or NOT_CHOSEN

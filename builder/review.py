"""A step's answers in a few lines: “From Warrior: Bash, Combat Prowess (Melee)”."""

from collections import defaultdict

from builder.layout import is_loss
from builder.steps import Step
from rules.build.slots import Option, Slot
from rules.words import capital, slug

NOT_CHOSEN = "not chosen"


def lines(step: Step) -> dict[str, str]:
    """Answers by their heading, which is empty where the step's title says it."""
    asked = [slot for slot in step.slots if slot.chosen or slot.open]
    brought = {s.id for slot in asked for o in slot.chosen for s in _brought(asked, slot, o)}
    answers: dict[str, list[str]] = defaultdict(list)
    for slot in asked:
        if slot.id not in brought:
            answers[_heading(slot)] += _answers(asked, slot)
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


def _brought(asked: list[Slot], slot: Slot, option: Option) -> list[Slot]:
    """The choices that come straight from this answer, and not from one of those in turn."""
    path = f"{slot.id}/{slug(option.value)}"
    under = [other for other in asked if other.id.startswith((f"{path}/", f"{path}~"))]
    return [s for s in under if not any(s.id.startswith(f"{above.id}/") for above in under)]


def _answers(asked: list[Slot], slot: Slot) -> list[str]:
    names = []
    options = {option.value: option for option in slot.chosen}
    order = slot.values() if slot.form == "points" else options
    for option in (options[value] for value in order if value in options):
        times = slot.times(option.value)
        count = f" +{times}" if slot.form == "points" else f" ×{times}" * (times > 1)
        details = "; ".join(_detail(asked, other) for other in _brought(asked, slot, option))
        names.append(option.name + count + (f" ({details})" if details else ""))
    return names


def _detail(asked: list[Slot], slot: Slot) -> str:
    names = ", ".join(_answers(asked, slot))
    return f"gave up {names}" if names and is_loss(slot) else names or NOT_CHOSEN

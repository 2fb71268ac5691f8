"""Rules that a Build breaks."""

from collections.abc import Iterator

from rules.build.slots import waiver
from rules.build.walk import Walk
from rules.sheet.model import Problem
from rules.words import plural


def problems(walk: Walk) -> Iterator[Problem]:
    for slot in walk.slots.values():
        for option in slot.rejected:
            # An option that is gone, or one too many, is nothing that a GM could allow.
            key = waiver(slot.id, option.value) if option.most and slot.left else ""
            yield Problem(f"{option.name} no longer fits. {option.blocked}.", slot, key)
        if slot.need == "required" and slot.left and waiver(slot.id) not in walk.build.allowed:
            if slot.id in ("descriptor", "type", "focus"):
                yield Problem(f"Choose a {slot.id}.", slot, "")
                continue
            left = plural(slot.left, "point") if slot.form == "points" else slot.left
            named = slot.source and slot.source not in slot.label and slot.id != "start/pool"
            source = f"{slot.source}: " if named else ""
            yield Problem(f"{source}{slot.label} ({left} left).", slot, waiver(slot.id))

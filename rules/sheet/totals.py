"""What a sheet came to when it was last written, so that an update can be told to its player."""

from zlib import crc32

from pydantic import BaseModel

from rules.sheet.figures import Figures, differences, figures
from rules.sheet.model import Sheet
from rules.words import eased

# By group and label: the old and the new value, None where there is none.
Changes = dict[str, dict[str, tuple[str | None, str | None]]]
# Groups that add a detail to something that is listed in another.
DETAILS = {"Costs": "{} cost", "Steps": "{}", "Texts": "{}"}


class Totals(BaseModel):
    content: str = ""  # stands for the content and rules that the figures came from
    figures: Figures = {}
    unseen: Changes = {}

    @classmethod
    def of(cls, sheet: Sheet, content: str, unseen: Changes) -> "Totals":
        return cls(content=content, figures=_all_figures(sheet), unseen=unseen)

    def changes(self, sheet: Sheet) -> Changes:
        """Against the same character under newer content, with what is still unseen."""
        found = {group: dict(moved) for group, moved in self.unseen.items()}
        for group, now in _all_figures(sheet).items():
            moved = found.setdefault(group, {})
            before = {group: self.figures.get(group, now)}
            for label, (old, new) in differences(before, {group: now}).items():
                earlier = moved.pop(label, None)
                # One update on top of another reads as one, unless play came between them.
                first = earlier[0] if earlier and earlier[1] == old else old
                if first != new and (group not in DETAILS or (first and new)):
                    moved[label] = (first, new)
        return {group: moved for group, moved in found.items() if moved}


def _all_figures(sheet: Sheet) -> Figures:
    tasks = [(task.name, task.steps) for task in sheet.defenses]
    tasks += [(attack.name, attack.steps) for attack in sheet.attacks]
    return figures(sheet) | {
        "Steps": {
            name: eased(steps.value) or "neither eased nor hindered" for name, steps in tasks
        },
        "Costs": {ability.name: ability.cost or "free" for ability in sheet.abilities},
        "Texts": {ability.name: f"{crc32(ability.text.encode()):x}" for ability in sheet.abilities},
    }


def in_words(changes: Changes) -> list[str]:
    return [
        _said(group, DETAILS.get(group, "{}").format(label), old, new)
        for group, moved in changes.items()
        for label, (old, new) in moved.items()
    ]


def _said(group: str, label: str, old: str | None, new: str | None) -> str:
    if group == "Texts":
        return f"{label} has a new description"
    if old is None:
        return f"Gained {label}" + (f" ({new})" if new else "")
    if new is None:
        return f"Lost {label}" + (f" ({old})" if old else "")
    return f"{label}: was {old or '×1'}, now {new or '×1'}"

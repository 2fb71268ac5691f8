"""An entry as its form holds it, which may be unfinished."""

from typing import Any

from compendium.homebrew import wording
from rules.content.effects import Data, Effect
from rules.content.entries import Entry
from rules.homebrew.checks import PROBLEMS, Fields, checked, fields_of
from rules.homebrew.limits import Fault, values

NEW: dict[str, Fields] = {
    "descriptor": {"effects": []},
    "type": {
        "pools": {"might": 9, "speed": 9, "intellect": 10},
        "tiers": [{"picks": picks, "abilities": []} for picks in (4, 2, 2, 2, 2, 2)],
        "effects": [
            {"stat": "edge.might", "add": 1},
            {"stat": "cyphers", "at_least": 2},
            {"practice": ["light"]},
        ],
    },
    "focus": {"tiers": [[]] * 6},
    "flavor": {"tiers": [[]] * 6},
    "ability": {"action": "Action", "effects": []},
    "cypher": {"level": "1d6"},
    "artifact": {"level": "1d6", "depletion": "1 in 1d20"},
    "equipment": {"category": "gear"},
    "creature": {"level": 3},
}


class FocusTier(Data):
    """A tier of a focus, sorted into the three parts that the form shows."""

    gives: tuple[str, ...] = ()
    choice: tuple[str, ...] = ()
    effects: tuple[Effect, ...] = ()


def draft_of(entry: Entry) -> Fields:
    fields = fields_of(entry)
    if entry.kind == "focus":
        fields["tiers"] = [_sorted_tier(tier) for tier in fields["tiers"]]
    return fields


def _sorted_tier(tier: list[Any]) -> Fields:
    first, *others = [item for item in tier if isinstance(item, list)] or [[]]
    effects = [{"grant": "ability", "among": ids} for ids in others]
    return {
        "gives": [item for item in tier if isinstance(item, str)],
        "choice": first,
        "effects": effects + [item for item in tier if isinstance(item, dict)],
    }


def entry_of(kind: str, id: str, draft: Fields) -> Entry:
    """Raises a Fault if the draft is not ready for play."""
    # A form leaves out every blank but those that must be filled in.
    if blanks := [path for path, value in values(draft) if value == ""]:
        raise Fault(blanks[-1], PROBLEMS["missing"])
    if kind == "focus":
        tiers = [
            [*t.get("gives", ()), *filter(None, [t.get("choice")]), *t.get("effects", ())]
            for t in draft["tiers"]
        ]
        draft = draft | {"tiers": tiers}
    return checked(kind, id, draft)


def in_words(fault: Fault) -> str:
    """The fault, with the form's names for the way to it."""
    path, places = fault.path, []
    for step, following in zip(path, (*path[1:], None), strict=False):
        if step == "tiers" and isinstance(following, int):
            places.append(f"Tier {following + 1}")
        elif step in ("effects", "then", "else", *wording.MEMBERS) and isinstance(following, int):
            places.append(f"{wording.MEMBERS.get(str(step), 'effect').title()} {following + 1}")
        elif isinstance(step, str):
            places.append(wording.describe("", step)[0])
    return f"{' › '.join(places) or 'The entry'} {fault.problem}."

"""Abilities and power shifts: the catalog's where it knows the name, otherwise the player's own."""

import re

from rules.build.choices import FIXED_SETS
from rules.content import effects as fx
from rules.content.cost import parse_cost
from rules.content.entries import Ability, Cantrip, Entry, Mutation, PowerShift
from rules.paper.model import Copy, PaperAbility
from rules.words import plural, slug

CHOSEN = "Chosen: "  # begins a line that names an ability's picks


def copy_abilities(copy: Copy) -> None:
    listed = {slug(ability.name) or ability.name: ability for ability in copy.paper.abilities}
    if copy.paper.complete and listed:
        _leave_out_the_rest(copy, listed)
    given = _owned(copy)
    for key, ability in listed.items():
        if key not in given and (entry := _entry(copy, ability.name)):
            copy.add("copied", _grant(entry, _picks(entry, ability)))
    for name, count in copy.paper.shifts.items():
        if entry := copy.catalog.named(PowerShift, name.partition("(")[0]):
            copy.add("copied", *[_grant(entry, {})] * count)
        else:
            copy.add("copied", fx.Note(note=name, text=plural(count, "power shift")))
    # Looked at afresh, since an ability brings the traits that were picked with it.
    owned = _owned(copy)
    own = [ability for key, ability in listed.items() if key not in owned]
    for ability in own:
        copy.add("copied", fx.Note(note=ability.name, text=ability.text, cost=ability.cost))

    known = {key: owned[key] for key in listed if key in owned}
    prices = [
        f"{name} costs {cost or 'nothing'}, not {written}"
        for key, (name, cost) in known.items()
        if (written := listed[key].cost) and parse_cost(written).points != parse_cost(cost).points
    ]
    copy.tell("Abilities from the catalog, with its text", [name for name, _ in known.values()])
    copy.tell("Abilities kept as your own", [ability.name for ability in own])
    copy.tell("In the catalog", prices)
    extra = [name for key, (name, _) in owned.items() if key not in listed]
    copy.tell("Not listed, but the rules give them", extra)


def _leave_out_the_rest(copy: Copy, listed: dict[str, PaperAbility]) -> None:
    """A focus ability may have been traded away. A descriptor's traits are seldom listed."""
    unlisted = [a.entry for a in copy.sheet().abilities if a.entry and slug(a.name) not in listed]
    copy.build.left_out += [entry.key for entry in unlisted]
    copy.tell("Abilities left out, as they are not listed", [entry.name for entry in unlisted])


def _owned(copy: Copy) -> dict[str, tuple[str, str | None]]:
    return {slug(ability.name): (ability.name, ability.cost) for ability in copy.sheet().abilities}


def _entry(copy: Copy, name: str) -> Entry | None:
    models: tuple[type[Entry], ...] = (Ability, Cantrip, Mutation)
    found = (copy.catalog.named(model, name) for model in models)
    return next((entry for entry in found if entry and slug(entry.name) == slug(name)), None)


def _grant(entry: Entry, picks: dict[str, tuple[str, ...]]) -> fx.Grant:
    return fx.Grant.model_validate({"grant": entry.kind, "id": entry.id, "preset": picks})


def _picks(entry: Entry, ability: PaperAbility) -> dict[str, tuple[str, ...]]:
    """A choice counts as made when the text names just as many options as it takes."""
    text, picks = ability.text.rpartition(CHOSEN)[2], {}
    for choose in entry.effects:
        if isinstance(choose, fx.Choose) and not (choose.daily or choose.points):
            among = (
                FIXED_SETS.get(choose.among, ()) if isinstance(choose.among, str) else choose.among
            )
            names = {value: value for value in among} | {b.id: b.name for b in choose.options}
            named = [
                value
                for value, name in names.items()
                if re.search(rf"\b{re.escape(name)}\b", text, re.IGNORECASE)
            ]
            if len(named) == choose.count:
                picks[choose.choose] = tuple(named)
    return picks

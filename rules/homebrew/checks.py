"""From the fields that someone wrote to an entry that no sheet can choke on."""

import re
from collections.abc import Mapping
from typing import Any, TypeVar

from pydantic import ValidationError

from rules import dice
from rules.aids.model import Workings
from rules.content import effects as fx
from rules.content.cost import parse_cost
from rules.content.entries import KINDS, Ability, Artifact, Device, Entry, Type
from rules.homebrew import limits
from rules.homebrew.ids import ENTRY_ID, local
from rules.homebrew.limits import Fault, Path

D = TypeVar("D", bound=fx.Data)
Fields = dict[str, Any]

EDITABLE = (
    *("descriptor", "type", "focus", "flavor", "ability"),
    *("cypher", "artifact", "equipment", "creature"),
)
ALLOWED = (*EDITABLE, "aid")
LOWER_CASE = ("skill", "roll", "attack", "practice", "trained", "tags", "groups", "among")
LEVEL = re.compile(r"\d\d?|[1-9]d([1-9]\d?|100)([+-]\d\d?)?")
# A die with no sides, or a number at the start that no roll follows.
MISTYPED_DEPLETION = re.compile(r"d0|^(?=\d)(?!\d+(\s*[-–]\s*\d+)?\s+in\s+1?d\d)")
PROBLEMS = {
    "missing": "is needed",
    "extra_forbidden": "is not a field here",
    "int_parsing": "must be a whole number",
    "int_from_float": "must be a whole number",
    "int_type": "must be a whole number",
    "bool_parsing": "must be true or false",
    "string_type": "must be text, in quotes",
    "string_too_short": "is needed",
    "string_pattern_mismatch": "cannot be “{input}”",
    "tuple_type": "must be a list",
    "too_short": "needs at least {min_length}",
    "too_long": "takes at most {max_length}",
    "literal_error": "must be {expected}",
    "value_error": "is not right: {error}",
}


def fields_of(entry: fx.Data) -> Fields:
    return entry.model_dump(mode="json", exclude_defaults=True, exclude={"id", "pack"})


def checked(kind: str, id: str, fields: Mapping[str, Any]) -> Entry:
    """Raises a Fault that names the field."""
    if kind not in ALLOWED:
        raise Fault((), f"is not of a kind that homebrew can hold ({', '.join(ALLOWED)})")
    if not ENTRY_ID.fullmatch(id) or len(local(id)) > limits.LONGEST_ID:
        problem = f"must be up to {limits.LONGEST_ID} lower-case letters, digits and hyphens"
        raise Fault(("id",), problem)
    if "also" in fields:
        raise Fault(("also",), PROBLEMS["extra_forbidden"])
    entry = valid(KINDS[kind], fields, id=id, pack=id.partition("-")[0])
    limits.check_numbers(_bounded_here(fields_of(entry), KINDS[kind]))
    _check_sense(entry)
    return entry


def valid(model: type[D], fields: Mapping[str, Any], **ours: str) -> D:
    bounded = _bounded_here(fields, model)
    limits.check_size(bounded)
    for path, value in limits.values(fields):
        if isinstance(value, str) and "\0" in value:
            raise Fault(path, "holds a NUL character")
    if taken := next((name for name in ours if name in fields), None):
        raise Fault((taken,), PROBLEMS["extra_forbidden"])
    if not str(fields.get("name", "")).strip():
        raise Fault(("name",), PROBLEMS["missing"])
    try:
        return model.model_validate({**fields, **_in_usual_case(bounded), **ours})
    except ValidationError as error:
        # A field that takes several forms fails once for each. The one that got furthest is meant.
        fault = max(error.errors(), key=lambda fault: len(fault["loc"]))
        facts = {**fault.get("ctx", {}), "input": str(fault["input"])[:40]}
        known = PROBLEMS.get(fault["type"])
        problem = known.format_map(facts) if known else f"is not right: {fault['msg']}"
        path = _written_path(fields, fault["loc"], fault["type"] == "missing")
        raise Fault(path, problem) from error


def _bounded_here(fields: Mapping[str, Any], model: type[fx.Data]) -> Fields:
    """An aid's tables and formulas have limits of their own."""
    theirs = Workings.model_fields if issubclass(model, Workings) else ()
    return {name: value for name, value in fields.items() if name not in theirs}


def _in_usual_case(value: Any, field: str = "") -> Any:
    """Keywords match by their exact text, so “Might Defense” would silently miss."""
    if isinstance(value, dict):
        return {name: _in_usual_case(inner, name) for name, inner in value.items()}
    if isinstance(value, list):
        return [_in_usual_case(inner, field) for inner in value]
    if field == "action" and str(value).strip(". ").lower() == "enabler":
        return "Enabler"
    return value.lower() if isinstance(value, str) and field in LOWER_CASE else value


def _written_path(value: Any, location: Path, missing: bool) -> Path:
    """Pydantic's location, less the names that it gives to the branches of a union."""
    path: list[str | int] = []
    for index, step in enumerate(location):
        last = index == len(location) - 1
        listed = isinstance(value, list) and step in range(len(value))
        if listed or (isinstance(value, dict) and step in value and not _is_tag(location, index)):
            value = value[step]
        elif not (last and missing):
            continue
        path.append(step)
    return tuple(path)


def _is_tag(location: Path, index: int) -> bool:
    before = location[:index]
    in_effects = len(before) > 1 and before[-2] in ("effects", "then", "else")
    return in_effects or (bool(before) and str(before[-1]).startswith("tagged-union"))


def _check_sense(entry: Entry) -> None:
    limits.check_shape({}, effects=sum(1 for _ in entry.all_effects()))
    if isinstance(entry, Type) and set(entry.pools) != set(fx.STATS):
        raise Fault(("pools",), "needs might, speed and intellect")
    if isinstance(entry, Ability) and entry.cost:
        cost = parse_cost(entry.cost)
        unread = re.search("[1-9]", entry.cost) and not cost.points
        if not cost.xp and (unread or not cost.pools):
            raise Fault(
                ("cost",), "must name a Pool after its points, as in “2 Might” or “3+ Intellect”"
            )
    if isinstance(entry, Device):
        _check_device(entry)


def _check_device(device: Device) -> None:
    rolled = dice.DICE.fullmatch(device.level)
    if not LEVEL.fullmatch(device.level) or (rolled and int(rolled[1]) + int(rolled[3] or 0) < 0):
        raise Fault(("level",), "must be a number, or dice such as 1d6+2 that cannot roll below 0")
    faces = [highest for highest, _ in device.table]
    if faces != sorted(set(faces)):
        raise Fault(("table",), "must have its rolls in rising order")
    if len(device.prose) > limits.LONGEST_DEVICE:
        raise Fault(("text",), f"takes at most {limits.LONGEST_DEVICE:,} characters with its table")
    if isinstance(device, Artifact) and MISTYPED_DEPLETION.search(device.depletion):
        raise Fault(("depletion",), "must be like “1 in 1d20”, “automatic” or “never”")

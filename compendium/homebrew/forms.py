"""The editor's forms, made from the models that validate a pack."""

from copy import deepcopy
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from compendium.homebrew import controls as c
from compendium.homebrew import wording
from compendium.homebrew.drafts import FocusTier
from rules.content import effects as fx
from rules.content.entries import KINDS
from srd_data.loading import built_in

HIDDEN = ("id", "pack", "also")
WITHOUT_EFFECTS = ("flavor", "creature")  # no sheet would apply them
PROSE = ("text", "combat", "modifications", "intrusions")
SENTENCES = ("backgrounds", "connections", "links")
LAST = ("effects", "tiers", "table", "links", "backgrounds", "connections", "intrusions", "styles")
SHORT_NAMES = ("Companion.companion", "Choose.choose", "State.state", "Branch.id")
ABILITY_LISTS = ("requires", "replaces", "abilities", "offer", "gives", "choice")
SUGGESTED = {"skill": "skills", "roll": "skills", "trained": "skills", "action": "actions"}
EFFECT_MODELS: dict[str, type[BaseModel]] = {
    tag.tag: model for model, tag in map(get_args, get_args(get_args(fx.Effect)[0]))
}
# What a newly added member holds, where blanks alone would not do.
STARTERS: dict[str, Any] = {
    "stat": {"stat": "pool.might", "add": 2},
    "roll": {"roll": "", "ease": 1},
    "attack": {"attack": "all", "add": 1},
    "strike": {"strike": "", "damage": 4},
    "practice": {"practice": ["light"]},
    "recovery": {"recovery": "extra"},
    "grant": {"grant": "ability"},
    "gear": {"gear": "item"},
    "companion": {"companion": "", "name": "", "level": 2},
    "offer": {"offer": []},
    "rule": {"rule": "reroll-bonus"},
    "if": {"if": {}},
    "when": {"when": "", "then": []},
    "option": {"id": "", "name": ""},
    "intrusion": {"name": "", "text": ""},
    "result": ["", ""],
}

# One table serves every list of effects, which is how wrappers can nest.
_effect_forms: dict[str, c.Group] = {}


def _starter(tag: str, depth: int) -> Any:
    if tag == "choose":
        name = "pick" + (str(depth + 1) if depth else "")
        return {"choose": name, "label": "", "among": "skills", "then": [{"skill": f"${name}"}]}
    return deepcopy(STARTERS.get(tag, {tag: ""}))


@cache
def form_for(kind: str) -> c.Group:
    for tag, model in EFFECT_MODELS.items():
        _effect_forms[tag] = _group(model, label=wording.EFFECTS[tag])
    form = _group(KINDS[kind], without=HIDDEN + ("effects",) * (kind in WITHOUT_EFFECTS))
    # A card's figures come before its lists.
    form.controls.sort(key=lambda control: LAST.index(control.name) if control.name in LAST else -1)
    return form


def _group(model: type[BaseModel], without: tuple[str, ...] = (), label: str = "") -> c.Group:
    controls = []
    for attribute, field in model.model_fields.items():
        name = field.alias or attribute
        if name not in without:
            control = _control(model.__name__, name, field)
            control.name, control.required = name, field.is_required()
            control.label, control.hint = wording.describe(model.__name__, name)
            control.rare = f"{model.__name__}.{name}" in wording.RARE
            control.default = None if field.is_required() else field.default
            controls.append(control)
    return c.Group(controls=controls, label=label)


def _control(model: str, name: str, field: FieldInfo) -> c.Control:
    if special := _special(model, name, field):
        return special
    kind = _plain(field.annotation)
    if get_origin(kind) is Literal:
        return c.Select(options=({"": "—"} if field.default is None else {}) | _options(kind))
    if get_origin(kind) is tuple:
        return _list(name, _plain(get_args(kind)[0]))
    if kind is bool:
        return c.Switch()
    if kind is int:
        return c.Number()
    if kind is str:
        return c.Prose() if name in PROSE else c.Text(suggestions=SUGGESTED.get(name, ""))
    return _group(kind)


def _special(model: str, name: str, field: FieldInfo) -> c.Control | None:
    match f"{model}.{name}":
        case "Stat.stat":
            return c.Stat()
        case "Grant.id" | "Test.has":
            return c.Abilities(single=True)
        case "Grant.among":
            return c.Abilities()
        case "Grant.preset":
            return c.Kept()
        case "Ability.repeat":
            return c.Repeat(options=wording.REPEATS)
        case "Ability.categories":
            return c.Ticks(
                options={name: wording.option_name(name) for name in built_in().categories}
            )
        case "Choose.among":
            sets = [_options(kind) for kind in get_args(field.annotation)[1:]]
            return c.Among(options={"": "My own list"} | {k: v for s in sets for k, v in s.items()})
        case "Type.pools":
            pools = [c.Number(name=stat, label=stat.title(), required=True) for stat in fx.STATS]
            return c.Group(controls=[*pools])
        case "Type.tiers":
            return c.Tiers(tier=_group(get_args(field.annotation)[0]))
        case "Focus.tiers":
            return c.Tiers(tier=_group(FocusTier))
        case "Flavor.tiers":
            return c.Tiers(tier=c.Abilities(label="Abilities"))
        case other if other in SHORT_NAMES:
            return c.ShortName()
    return None


def _list(name: str, member: Any) -> c.Control:
    if member is str and name in ABILITY_LISTS:
        return c.Abilities()
    if member is str:
        return c.Lines() if name in SENTENCES else c.Words()
    if get_origin(member) is Literal:
        return c.Ticks(options=_options(member))
    if name not in wording.MEMBERS:
        return c.Many(forms=_effect_forms, starter=_starter)
    tag = wording.MEMBERS[name]
    if get_origin(member) is tuple:
        roll = c.Number(name="0", label="Up to", required=True)
        form: c.Group = c.Pair(controls=[roll, c.Text(name="1", label="Result", required=True)])
    else:
        form = _group(member)
    form.label = tag.title()
    return c.Many(forms={tag: form}, starter=_starter)


def _plain(annotation: Any) -> Any:
    """Without its constraints, and without `| None`."""
    if get_origin(annotation) is Annotated:
        return _plain(get_args(annotation)[0])
    if get_origin(annotation) in (Union, UnionType) and NoneType in get_args(annotation):
        return _plain(get_args(annotation)[0])
    return annotation


def _options(literal: Any) -> dict[str, str]:
    return {value: wording.option_name(value) for value in get_args(literal)}

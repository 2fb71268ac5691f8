"""Training, inabilities and practice with weapons."""

import re
from collections.abc import Iterator

from rules.build.choices import WEAPON_KINDS
from rules.content import effects as fx
from rules.content.summary import attacks_name
from rules.paper.model import Copy
from rules.sheet import easing
from rules.sheet.model import Modifier, Sheet
from rules.sheet.skills import ALWAYS_SHOWN, usual_stat
from rules.words import capital, rank_name, slug

CLASS_WORDS = {*fx.WEIGHTS, *WEAPON_KINDS, "melee", "thrown", "weapon", "physical", "all"}
USUAL_TASK = re.compile(r"((?:might|speed|intellect) defen[sc]e|initiative)(?: (?:roll|task)s?)?")
FARTHEST = 12  # levels of training that one adjustment may add or take away


def copy_skills(copy: Copy) -> None:
    sheet = copy.sheet()
    known = {*copy.catalog.skills, *(skill.id for skill in sheet.skills)}
    tasks: dict[str, int] = {}
    classes: dict[str, int] = {}
    for written, rank in copy.paper.skills.items():
        name, rank = _spelled(written), max(-1, min(2, rank))
        if selector := _attack_class(name, sheet):
            classes[selector] = rank
        else:
            tasks |= dict.fromkeys(_split(name, known), rank)
    if copy.paper.complete or copy.paper.only_these_skills:
        sheet = _leave_out_the_rest(copy, sheet, tasks)
    changed = [name for name, rank in tasks.items() if _train(copy, sheet, name, rank)]
    copy.tell("Skills added or adjusted", [_said(name, tasks[name]) for name in changed])
    for selector, rank in classes.items():
        _train_attacks(copy, sheet, selector, rank)
    _ease(copy)


def _spelled(name: str) -> str:
    name = " ".join(name.lower().split())
    match = USUAL_TASK.fullmatch(name)
    return match[1].replace("defence", "defense") if match else name


def _said(name: str, rank: int) -> str:
    return f"{capital(name)} ({rank_name(rank) or 'untrained'})"


def _split(name: str, known: set[str]) -> list[str]:
    """“Climbing, jumping, and running” is three skills, if each is one that the rules know."""
    parts = re.split(r", (?:and |or )?| and | or ", name)
    return parts if name not in known and known.issuperset(parts) else [name]


def _attack_class(name: str, sheet: Sheet) -> str:
    """The attacks that a skill such as “Light bladed weapons” is for."""
    selectors = {attacks_name(m.target): m.target for m in sheet.modifiers if m.on_attacks}
    kind, _, noun = name.rpartition(" ")
    if name in selectors:
        return selectors[name]
    if kind and noun in ("attacks", "weapons") and CLASS_WORDS.issuperset(kind.split()):
        return f"{kind} weapon" if noun == "weapons" and " " not in kind else kind
    return slug(kind) if noun == "attacks" else ""


def _leave_out_the_rest(copy: Copy, sheet: Sheet, tasks: dict[str, int]) -> Sheet:
    """The paper may word a descriptor's skill in its own way. An ability's training stays."""
    sentence = {e.name for e in (*sheet.descriptors, sheet.type, sheet.focus) if e}
    unlisted = [
        m
        for m in sheet.modifiers
        if m.rank and not (m.on_attacks or m.when) and m.target not in tasks
    ]
    kept = {m.target: m for m in unlisted if m.source not in sentence}
    left_out = sorted({m.target for m in unlisted} - kept.keys())
    copy.build.left_out += left_out
    copy.tell(
        "Training that abilities give", [f"{capital(n)} ({m.source})" for n, m in kept.items()]
    )
    listed = set(map(slug, tasks))  # the same skill, but for a comma, is not worth a mention
    missing = [capital(name) for name in left_out if slug(name) not in listed]
    copy.tell("Training left out, as it is not listed in these words", missing)
    return copy.sheet()


def _train(copy: Copy, sheet: Sheet, name: str, rank: int) -> bool:
    reach = easing.targets(name, ALWAYS_SHOWN.get(name) or usual_stat(copy.catalog, name))
    own = [m for m in sheet.modifiers if not m.on_attacks and m.target in reach]
    standing = [modifier for modifier in own if not modifier.when]
    if copy.paper.abilities_add_training:
        abilities = {ability.name for ability in sheet.abilities}
        added = [m for m in standing if m.rank and m.source in abilities]
        if added and easing.training(standing, copy.rules).value != rank:
            rank = easing.training([Modifier("", name, rank=rank), *added], copy.rules).value
            copy.report.append(f"With {added[0].source} counted in: {_said(name, rank)}.")
    effects: list[fx.Effect] = [
        fx.Skill(skill=name, rank=level) for level in _levels(copy, standing, rank, name)
    ]
    if not effects and name not in ALWAYS_SHOWN and all(m.target != name for m in own):
        effects = [fx.Roll(roll=name)]  # changes nothing, but gives the task a row to roll
    copy.add("adjustment", *effects)
    return bool(effects)


def _levels(copy: Copy, standing: list[Modifier], rank: int, name: str) -> Iterator[fx.Rank]:
    """The least training, or inability, that brings the total to this rank."""
    for gap in sorted(range(-FARTHEST, FARTHEST + 1), key=abs):
        total = easing.training([*standing, Modifier("", name, rank=gap)], copy.rules)
        if max(total.value, -1) == rank:
            yield from ("trained" if gap > 0 else "inability" for _ in range(abs(gap)))
            return
    copy.report.append(f"{_said(name, rank)} could not be kept: an ability limits that skill.")


def _train_attacks(copy: Copy, sheet: Sheet, selector: str, rank: int) -> None:
    weight = selector.removesuffix(" weapon")
    if weight in fx.WEIGHTS and selector != weight and weight not in sheet.practice:
        if rank < 0:
            return  # a weapon without practice is hindered already
        copy.add("adjustment", fx.Practice(practice=(weight,)))
    standing = [m for m in sheet.modifiers if m.on_attacks and m.target == selector and not m.when]
    levels = _levels(copy, standing, rank, attacks_name(selector))
    copy.add("adjustment", *(fx.Attack(attack=selector, rank=level) for level in levels))


def _ease(copy: Copy) -> None:
    sheet = copy.sheet()
    skills = {skill.id: skill for skill in (*sheet.defenses, *sheet.skills)}
    for name, steps in copy.paper.eased.items():
        skill = skills.get(_spelled(name))
        if skill and (gap := steps - (skill.steps.value - skill.rank)):
            copy.add("adjustment", fx.Roll(roll=skill.id, ease=max(gap, 0), hinder=max(-gap, 0)))

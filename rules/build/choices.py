"""The `choose` wrapper: skills, stats, weapons and named branches."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from msgspec.structs import replace

from rules.build.facts import Bindings, Origin, Past
from rules.build.slots import Option, Slot
from rules.build.walk import Walk
from rules.content import effects as fx
from rules.content.entries import Ability
from rules.words import capital, slug

DEFENSES = tuple(f"{stat} defense" for stat in fx.STATS)
WEAPON_KINDS = ("bashing", "bladed", "ranged")
ATTACK_CLASSES = tuple(f"{weight} {kind}" for weight in fx.WEIGHTS for kind in WEAPON_KINDS)
WEAPON_FAMILIES = ("sword", "knife", "axe", "hammer", "spear", "bow", "crossbow", "pistol", "rifle")
FIXED_SETS: dict[object, tuple[str, ...]] = {
    "stats": fx.STATS,
    "defenses": DEFENSES,
    "attack-classes": ATTACK_CLASSES,
}
COMBAT_SKILL = re.compile(r"\b(attacks?|(might|speed|intellect) defen[sc]e)\b|^defen[sc]e$")
BLANK = re.compile(r"\$([a-z0-9-]+)")
LONGEST_TYPED = 80
OFTEN_CHOSEN = (fx.Stat, fx.Skill, fx.Attack)


def substitute(text: str, bindings: Bindings) -> str:
    if "$" not in text:
        return text
    return BLANK.sub(lambda match: dict(bindings).get(match[1], match[0]), text)


def fill_in(effect: fx.Effect, bindings: Bindings) -> fx.Effect:
    """The effect with each `$name` replaced by the player's answer."""
    return (_remembered if type(effect) in OFTEN_CHOSEN else _filled_in)(effect, bindings)


def _filled_in(effect: fx.Effect, bindings: Bindings) -> fx.Effect:
    changes: dict[str, object] = {
        name: substitute(value, bindings)
        for name, value in vars(effect).items()
        if type(value) is str and "$" in value
    }
    if type(effect) is fx.Practice:
        changes["practice"] = tuple(substitute(word, bindings) for word in effect.practice)
    return effect.model_copy(update=changes) if changes else effect


_remembered = lru_cache(maxsize=512)(_filled_in)


def ask(walk: Walk, choose: fx.Choose, origin: Origin) -> None:
    slot = slot_for(walk, walk.past(), choose, origin)
    if preset := origin.preset.get(choose.choose):
        chosen = [slot.option(value) or Option(value, capital(value)) for value in preset]
    else:
        chosen = walk.ask(slot, origin)
    for option, path in each_copy(slot, chosen):
        bindings = (*origin.bindings, (choose.choose, option.value))
        here = replace(origin, path=path, bindings=bindings, cost=option.cost or origin.cost)
        if option.text:
            walk.apply([fx.Note(note=option.name, text=option.text, cost=option.cost)], here)
        elif origin.gain and not choose.points:
            origin.gain.picks.append(option.name)
        walk.apply((*option.effects, *choose.then), here)


def each_copy(slot: Slot, chosen: Sequence[Option]) -> Iterator[tuple[Option, str]]:
    """Each answer with a path of its own, which stays put when its neighbours change."""
    seen: dict[str, int] = {}
    for option in chosen:
        name = slug(option.value)
        nth = seen[name] = seen.get(name, 0) + 1
        yield option, f"{slot.id}/{name}~{nth}" if nth > 1 else f"{slot.id}/{name}"


def slot_for(walk: Walk, past: Past, choose: fx.Choose, origin: Origin) -> Slot:
    branches = {branch.id: branch for branch in choose.options}
    typed = choose.free or choose.among in ("skills", "weapons")

    def known() -> Mapping[str, str]:
        return _values(walk, past, choose, origin)

    def option(value: str) -> Option | None:
        if branch := branches.get(value):
            return Option(value, branch.name, None, branch.text, branch.cost, branch.then)
        name = capital(value.replace("-", " ") if choose.among == "weapons" else value)
        if not typed:
            name = known().get(value, "")
        if not name or len(value) > LONGEST_TYPED:
            return None
        blocked = _why_not(past, choose, value, origin)
        return Option(value, name, blocked=blocked, most=choose.points or 1)

    daily = choose.daily or origin.daily
    first = choose.then[0] if choose.then else None
    return Slot(
        id=f"{origin.path}/{choose.choose}",
        label=choose.label,
        step="gear" if choose.among == "weapons" and origin.tier == 1 else origin.step,
        values=branches.keys if branches else known,
        option=option,
        count=choose.points or choose.count,
        need="wanted" if daily or choose.among == "weapons" else "required",
        form="points" if choose.points else "cards" if branches else "chips",
        topic=str(choose.among) if choose.among in ("weapons", "companions") else _topic(first),
        typed=typed,
        daily=daily,
    )


def _topic(effect: fx.Effect | None) -> str:
    if isinstance(effect, fx.Stat):
        return effect.stat.partition(".")[0]
    return type(effect).__name__.lower()


def _values(walk: Walk, past: Past, choose: fx.Choose, origin: Origin) -> Mapping[str, str]:
    """The values on offer, with their names."""
    among = choose.among
    if among in FIXED_SETS:
        return _named(FIXED_SETS[among])
    usable = (g.entry for g in past.gains if isinstance(g.entry, Ability))
    if among == "skills":
        owned = [f.skill for f, _ in past.facts if type(f) is fx.Skill]
        values = [*sorted({*walk.catalog.skills, "initiative", *owned})]
        if origin.via == "advancement":
            values += [ability.name.lower() for ability in usable if ability.cost]
        return {value: name for value in values if (name := _skill_name(value))}
    if among == "abilities":
        return {ability.id: ability.name for ability in usable}
    if among == "companions":
        return {f.companion: f.name for f, _ in past.facts if type(f) is fx.Companion}
    if among in ("weapons", "attacks"):
        # Gear chosen later in the walk counts too: a focus gives the weapon that it masters.
        names = [item.name for item, _ in walk.items if item.kind == "weapon"]
        if among == "attacks":
            names += [f.strike for f, _ in past.facts if type(f) is fx.Strike] + ["Unarmed"]
        return {slug(name): capital(name) for name in (*names, *WEAPON_FAMILIES)}
    return _named(among)


@lru_cache(maxsize=512)
def _skill_name(skill: str) -> str:
    """Nothing for one that cannot be picked as a skill."""
    return "" if COMBAT_SKILL.search(skill) else capital(skill)


@lru_cache(maxsize=256)
def _named(values: Iterable[str]) -> Mapping[str, str]:
    return {value: capital(value) for value in values}


def _why_not(past: Past, choose: fx.Choose, value: str, origin: Origin) -> str:
    if choose.among == "skills" and COMBAT_SKILL.search(value):
        return "Attacks and defenses cannot be trained this way"
    if not choose.then:
        return ""
    effect = choose.then[0]
    if choose.must_be is None and type(effect) is not fx.Skill:
        return ""
    if isinstance(effect, fx.Stat):
        stat = substitute(effect.stat, (*origin.bindings, (choose.choose, value)))
        return "Already above 0" if choose.must_be == "zero" and past.number(stat) else ""
    if isinstance(effect, fx.Skill | fx.Attack):
        is_skill = isinstance(effect, fx.Skill)
        rank = past.rank(value) if is_skill else past.attack_rank(value)
        if rank >= 2 and effect.rank != "inability":
            return "Already specialized"
        if choose.must_be == "untrained" and rank > 0:
            return "Already trained"
        if choose.must_be == "trained" and rank < 1:
            return "You must be trained in it first"
    return ""


def dead_end(walk: Walk, past: Past, ability: Ability) -> str:
    """Why an ability would give nothing: its own choice has no legal answer."""
    for effect in ability.effects:
        if type(effect) is fx.Choose and (effect.must_be or effect.among == "companions"):
            slot = slot_for(walk, past, effect, Origin("", "", ""))
            untapped = slot.typed and effect.must_be != "trained"
            if not untapped and all(option.blocked for option in slot.on_offer()):
                return "You have nothing that it could apply to"
    return ""


def ask_tasks(walk: Walk, companion: fx.Companion, origin: Origin) -> None:
    """A follower helps with tasks of the player's choice, and one more at each new level."""
    if not companion.tasks:
        return
    grown = (walk.build.tier - origin.tier) // 2 if companion.follower else 0
    slot = Slot(
        id=tasks_slot(companion, origin),
        label=f"Tasks that your {companion.name.lower()} helps with",
        step=origin.step,
        values=walk.catalog.skills.keys,
        option=lambda value: Option(value, capital(value)),
        count=companion.tasks + grown,
        need="wanted",
        topic="skill",
        typed=True,
    )
    helping = tuple(fx.Roll(roll=task.value, asset=1) for task in walk.ask(slot, origin))
    walk.apply([fx.When(when=f"with your {companion.name.lower()}'s help", then=helping)], origin)


def tasks_slot(companion: fx.Companion, origin: Origin) -> str:
    return f"{origin.path}/{companion.companion}-tasks"

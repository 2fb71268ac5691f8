"""Turns an entry's effects into facts, asking whatever they leave to the player."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.build import choices, gear, grants
from rules.build.facts import Origin
from rules.build.walk import Walk
from rules.content import effects as fx

BY_LEVEL: dict[type, str] = {fx.Stat: "add", fx.Attack: "add", fx.Strike: "damage"}
MOST_APPLIED = 1500  # homebrew abilities that grant each other can multiply without end


def apply(walk: Walk, effects: Iterable[fx.Effect], origin: Origin) -> None:
    for written in effects:
        walk.applied += 1
        if walk.applied > MOST_APPLIED:
            walk.notices.append(
                f"Only the first {MOST_APPLIED:,} effects count, and there are more."
            )
            return
        effect = choices.fill_in(written, origin.bindings) if origin.bindings else written
        if origin.copied and _left_out(walk, effect):
            continue
        if type(effect) is fx.Choose:
            choices.ask(walk, effect, origin)
        elif type(effect) is fx.Grant:
            grants.grant(walk, effect, origin)
        elif type(effect) is fx.Gear:
            gear.give(walk, effect, origin)
        elif type(effect) is fx.If:
            passed = _passes(walk, effect.if_, origin)
            apply(walk, effect.then if passed else effect.else_, origin)
        elif type(effect) is fx.When:
            apply(walk, effect.then, replace(origin, when=(*origin.when, effect.when)))
        elif type(effect) in BY_LEVEL and getattr(effect, "per_level", False):
            field = BY_LEVEL[type(effect)]
            scaled = effect.model_copy(update={field: getattr(effect, field) * origin.level})
            walk.facts.append((scaled, origin))
        else:
            walk.facts.append((effect, origin))
            if type(effect) is fx.State:
                when = (*origin.when, f"state:{effect.state}")
                apply(walk, effect.then, replace(origin, when=when))
            elif type(effect) is fx.Companion:
                choices.ask_tasks(walk, effect, origin)


def _left_out(walk: Walk, effect: fx.Effect) -> bool:
    if type(effect) is fx.Grant:
        return f"{effect.grant}:{effect.id}" in walk.build.left_out
    return type(effect) is fx.Skill and effect.skill in walk.build.left_out


def _passes(walk: Walk, test: fx.Test, origin: Origin) -> bool:
    past = walk.past()
    trained = choices.substitute(test.trained, origin.bindings)
    return (
        (not test.has or past.has(test.has))
        and (not trained or past.rank(trained) > 0 or past.attack_rank(trained) > 0)
        and walk.build.tier >= test.tier
        and origin.level >= test.level
        and origin.nth >= test.copy_
    )

"""The steps between tiers, at 4 XP each."""

from functools import lru_cache

from msgspec.structs import replace

from rules.build import grants
from rules.build.facts import Origin
from rules.build.record import STEPS_A_TIER, TOP_TIER
from rules.build.slots import Option, menu
from rules.build.type_abilities import TypeList
from rules.build.walk import Walk
from rules.content import effects as fx
from rules.content.entries import Focus
from rules.house_rules import HouseRules

STEP_XP = 4
MOST_EFFORT = 6
TRAIN_A_SKILL = fx.Choose(
    choose="skill", label="Skill to train", among="skills", then=(fx.Skill(skill="$skill"),)
)


@lru_cache(maxsize=64)
def raise_a_stat(family: str, label: str, points: int = 0) -> fx.Choose:
    gain = fx.plus(f"{family}.${family}", 1)
    return fx.Choose(choose=family, label=label, among="stats", points=points, then=(gain,))


STEPS: dict[str, tuple[str, str, tuple[fx.Effect, ...]]] = {
    "pools": (
        "Increasing Capabilities",
        "Share 4 more points among your Pools.",
        (raise_a_stat("pool", "Share 4 Pool points", 4),),
    ),
    "edge": (
        "Moving Toward Perfection",
        "+1 to one Edge.",
        (raise_a_stat("edge", "Edge to raise"),),
    ),
    "effort": ("Extra Effort", "+1 Effort.", (fx.plus("effort", 1),)),
    "skill": (
        "Skill Training",
        "Train a skill or one of your abilities; if already trained, specialize.",
        (TRAIN_A_SKILL,),
    ),
    "other": (
        "Other Option",
        "In place of one step: cheaper armor, better recovery, or another ability.",
        (),
    ),
}


def steps_slot(round_: int) -> str:
    return f"tier-{round_}.steps"


def step_options(rules: HouseRules, bought: list[str], effort: int) -> list[Option]:
    options: list[Option] = []
    for id, (name, text, effects) in STEPS.items():
        option = Option(id, name, text=text, effects=effects, tier=len(options))
        rival = {"skill": "other", "other": "skill"}.get(id)
        if id == "effort" and effort >= MOST_EFFORT:
            option.blocked = f"Effort stops at {MOST_EFFORT}"
        elif rules.other_replaces_skill and rival in bought and id not in bought:
            option.blocked = "At this table, “other” takes the place of the skill step"
        options.append(option)
    return options


def take_steps(walk: Walk, round_: int, origin: Origin, type_list: TypeList | None) -> None:
    """The steps bought during one tier. Rounds go on after tier 6, though the tier does not."""
    before = (round_ - 1) * STEPS_A_TIER
    count = min(STEPS_A_TIER, walk.build.advances - before)
    if count <= 0:
        return
    id = steps_slot(round_)
    bought = walk.build.answers.get(id, [])
    options = step_options(walk.rules, bought, walk.past().number("effort"))
    slot = menu(id, "Steps of advancement", origin.step, options)
    slot.count, slot.form, slot.topic = count, "cards", "step"
    copied = walk.build.copied_advances or 0
    origin = replace(origin, via="advancement", copied=before + count <= copied)
    for option in walk.ask(slot, origin):
        here = replace(origin, path=f"{id}/{option.value}", source=option.name)
        if f"{id}/{option.value}" in walk.build.allowed:
            continue  # bought on paper: the copied totals already hold it
        walk.apply(option.effects, here)
        if option.value == "other":
            _other(walk, round_, here, type_list)


def _other(walk: Walk, round_: int, origin: Origin, type_list: TypeList | None) -> None:
    focus, past = walk.chosen_entry("focus"), walk.past()
    # The tier 6 alternative opens only once tier 6 has been reached (ruling 7).
    tiers = [tier for tier in (3, TOP_TIER) if round_ >= tier]
    passed_over = [
        id
        for tier in tiers
        if isinstance(focus, Focus)
        for effect in focus.tier_effects[tier - 1]
        if type(effect) is fx.Grant
        for id in effect.among
        if not past.has(id)
    ]
    options = [
        Option("armor", "Armor costs 1 less", effects=(fx.plus("armor_cost", -1),)),
        Option("recovery", "+2 to recovery rolls", effects=(fx.plus("recovery", 2),)),
        Option("type", "Another type ability"),
        Option("focus", "A focus ability you passed over"),
    ]
    if not passed_over:
        options[-1].blocked = "From tier 3, if your focus offered a choice"
    slot = menu(f"{origin.path}/option", "Other option", origin.step, options)
    for option in walk.ask(slot, origin):
        walk.apply(option.effects, origin)
        id = f"{slot.id}/{option.value}"
        if option.value == "type" and type_list:
            here = replace(origin, source=type_list.type.name, via="type")
            type_list.pick(id, 1, origin.tier, here)
        elif option.value == "focus" and focus:
            here = replace(origin, source=focus.name, via="focus")
            picks = grants.entry_slot(walk, id, "Focus ability", here, "ability", passed_over.copy)
            grants.gain_chosen(walk, picks, here)

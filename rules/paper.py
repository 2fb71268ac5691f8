"""Copying in a character whose totals are known, but not the choices behind them."""

from collections.abc import Iterator

from pydantic import BaseModel, Field

from rules.build import advancement, answers
from rules.build.record import TOP_TIER, Addition, Build, Label, advances_for
from rules.content import effects as fx
from rules.content.catalog import Catalog
from rules.content.entries import Ability, Descriptor, Flavor, Focus, Type
from rules.house_rules import HouseRules
from rules.play import costs
from rules.play.state import Item, PlayState, Prose, Small
from rules.sheet.derive import derive
from rules.sheet.model import Sheet
from rules.words import slug


class PaperAbility(BaseModel):
    name: Label
    text: Prose = ""
    cost: str | None = None


class Paper(BaseModel):
    """A total left out stays as the rules work it out."""

    name: Label
    descriptor: str = Field("", max_length=120)
    type: str = Field("", max_length=120)
    focus: str = Field("", max_length=120)
    flavor: str = Field("", max_length=120)
    tier: int = Field(1, ge=1, le=TOP_TIER)
    steps: list[str] = []  # already bought toward the next tier
    pools: dict[str, Small] = {}
    current: dict[str, Small] = {}
    edge: dict[fx.StatName, Small] = {}
    effort: int | None = Field(None, ge=0, le=advancement.MOST_EFFORT)
    armor: Small | None = None
    cypher_limit: Small | None = None
    recovery_bonus: Small | None = None
    skills: dict[Label, int] = {}  # ranks, −1 to 2
    only_these_skills: bool = False  # cancel training that the paper does not list
    abilities: list[PaperAbility] = Field([], max_length=300)
    items: list[Item] | None = None  # None keeps the gear that the sentence gives by name
    xp: Small = 0


def copy_in(
    catalog: Catalog, paper: Paper, rules: HouseRules, label: str = "Copied from paper"
) -> tuple[Build, PlayState]:
    build, play = _sentence(catalog, paper), PlayState(xp=paper.xp)

    def sheet() -> Sheet:
        return derive(catalog, build, play, rules)

    def add(id: str, kind: str, effects: list[fx.Effect]) -> None:
        if effects:
            addition = Addition.model_validate({"label": label, "kind": kind, "effects": effects})
            answers.add(build, id, addition)

    known = {slug(ability.name) for ability in sheet().abilities}
    for index, ability in enumerate(paper.abilities):
        if slug(ability.name) not in known:
            add(f"ability-{index}", "copied", [_ability(catalog, ability)])
            known.add(slug(ability.name))
    if paper.items is not None:
        play.items = {i.id: Item(id=i.id, name=i.name, gone=True) for i in sheet().items}
        play.items.update({item.id: item for item in paper.items})
    computed = sheet()
    for index, effect in enumerate((*_differences(computed, paper), *_skills(computed, paper))):
        add(f"total-{index}", "adjustment", [effect])
    final = sheet()
    for id, points in paper.current.items():
        if id in final.pools:
            costs.shift(final, id, points - final.pools[id].current)
    return build, play


def _sentence(catalog: Catalog, paper: Paper) -> Build:
    steps = sorted(set(paper.steps) & advancement.STEPS.keys())[:3]
    advances = advances_for(paper.tier) + len(steps)
    build = Build(advances=advances, copied_advances=advances, answers={"name": [paper.name]})
    for model in (Descriptor, Type, Focus, Flavor):
        name = getattr(paper, model.kind).strip()
        if entry := catalog.named(model, name):
            build.answers[model.kind] = [entry.id]
        elif name:
            build.answers[f"typed-{model.kind}"] = [name]
    if steps:
        slot = advancement.steps_slot(paper.tier)
        build.answers[slot] = steps
        build.allowed += [f"{slot}/{step}" for step in steps]
    return build


def _ability(catalog: Catalog, ability: PaperAbility) -> fx.Effect:
    if entry := catalog.named(Ability, ability.name):
        return fx.Grant(grant="ability", id=entry.id)
    return fx.Note(note=ability.name, text=ability.text, cost=ability.cost)


def _differences(sheet: Sheet, paper: Paper) -> Iterator[fx.Effect]:
    totals = {
        "effort": (paper.effort, sheet.effort),
        "armor": (paper.armor, sheet.armor),
        "cyphers": (paper.cypher_limit, sheet.cypher_limit),
        "recovery": (paper.recovery_bonus, sheet.recovery_bonus),
        **{f"edge.{id}": (edge, sheet.pools[id].edge) for id, edge in paper.edge.items()},
    }
    for stat, (wanted, total) in totals.items():
        if wanted is not None and wanted != total.value:
            yield fx.Stat(stat=stat, add=wanted - total.value)
    for id, wanted in paper.pools.items():
        have = sheet.pools[id].maximum.value if id in sheet.pools else 0
        if wanted != have:
            yield fx.Stat(stat=f"pool.{id}", add=wanted - have)


def _skills(sheet: Sheet, paper: Paper) -> Iterator[fx.Effect]:
    wanted = {name.lower(): max(-1, min(2, rank)) for name, rank in paper.skills.items()}
    if paper.only_these_skills:
        wanted = {s.id: 0 for s in (*sheet.defenses, *sheet.skills) if s.trained} | wanted
    standing = [m for m in sheet.modifiers if not m.on_attacks and not m.when and m.stacks]
    for name, rank in wanted.items():
        have = sum(modifier.rank for modifier in standing if modifier.target == name)
        gap = 0 if max(-1, min(2, have)) == rank else rank - have
        yield from [fx.Skill(skill=name, rank="trained" if gap > 0 else "inability")] * abs(gap)

"""The steps of copying in. Each sees what the earlier ones gave, and adds only the difference."""

from rules.build import advancement
from rules.build.record import STEPS_A_TIER, Build, advances_for
from rules.content.catalog import Catalog
from rules.content.entries import Flavor, Focus, Type
from rules.house_rules import CORE, HouseRules
from rules.paper import abilities, attacks, names, skills, totals
from rules.paper.model import Copy, Paper
from rules.play.state import Item, Notes, PlayState
from rules.words import slug


def copy_in(
    catalog: Catalog,
    paper: Paper,
    rules: HouseRules,
    label: str = "Copied from paper",
    report: list[str] | None = None,
) -> tuple[Build, PlayState]:
    """`report` is told what was kept as the player's own, and what was adjusted."""
    build = Build(answers={"name": [paper.name]})
    play = PlayState(xp=paper.xp, notes=Notes(text=paper.notes))
    copy = Copy(catalog, paper, rules, label, build, play, [] if report is None else report)
    _sentence(copy)
    _advancement(copy)
    abilities.copy_abilities(copy)
    _items(copy)
    attacks.add_attacks(copy)
    skills.copy_skills(copy)
    attacks.adjust_attacks(copy)
    totals.adjust_totals(copy)
    totals.copy_state(copy)
    return build, play


def rules_for(catalog: Catalog, paper: Paper) -> HouseRules:
    """The genres and optional rules that the character plainly uses."""
    descriptors = names.descriptors(catalog, paper.descriptor)
    others = (names.blank(catalog, m, getattr(paper, m.kind)) for m in (Type, Focus, Flavor))
    packs = {entry.pack for entry in (*descriptors, *others) if entry}
    packs |= {slug(paper.genre)} & catalog.packs.keys()
    return HouseRules(packs=tuple(sorted(packs - {CORE})), two_descriptors=len(descriptors) > 1)


def _sentence(copy: Copy) -> None:
    paper, answers = copy.paper, copy.build.answers
    found = {"descriptor": names.descriptors(copy.catalog, paper.descriptor)}
    for model in (Type, Focus, Flavor):
        entry = names.blank(copy.catalog, model, getattr(paper, model.kind))
        found[model.kind] = [entry] if entry else []
    for kind, entries in found.items():
        written = getattr(paper, kind).strip()
        for slot, entry in zip((kind, f"{kind}-2"), entries, strict=False):
            answers[slot] = [entry.id]
        if written and not entries:
            answers[f"typed-{kind}"] = [written]
            copy.report.append(f"The {kind} “{written}” is not in the catalog, and stays a name.")
        elif len(entries) == 1 and slug(written) != slug(entries[0].name):
            copy.report.append(f"The {kind} “{written}” was read as {entries[0].name}.")


def _advancement(copy: Copy) -> None:
    build, tier = copy.build, copy.paper.tier
    ticked = [step for step in advancement.STEPS if step in copy.paper.steps]
    steps = sorted(ticked[: STEPS_A_TIER - 1])
    if len(ticked) > len(steps):
        copy.report.append(
            f"Four steps of advancement are ticked, but the tier is still {tier}. Three were kept: "
            "take the last again to reach the next tier."
        )
    build.advances = build.copied_advances = advances_for(tier) + len(steps)
    if steps:
        slot = advancement.steps_slot(tier)
        build.answers[slot] = steps
        build.allowed += [f"{slot}/{step}" for step in steps]


def _items(copy: Copy) -> None:
    if copy.paper.items is not None:
        given = copy.sheet().items
        copy.play.items = {i.id: Item(id=i.id, name=i.name, gone=True) for i in given}
        copy.play.items.update({item.id: item.model_copy() for item in copy.paper.items})

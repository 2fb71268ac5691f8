"""Replays a Build in the order that the rules give: type, descriptor, focus, tier by tier."""

from __future__ import annotations

from msgspec.structs import replace

from rules.build import advancement, customize, effects, story
from rules.build.facts import Origin
from rules.build.record import STEPS_A_TIER, TOP_TIER, Answers, Build, tier_after
from rules.build.slots import Need, Option, Slot
from rules.build.type_abilities import TypeList
from rules.build.walk import Chooser, Walk
from rules.content import effects as fx
from rules.content.catalog import Catalog, E
from rules.content.entries import Descriptor, Entry, Flavor, Focus, Type
from rules.house_rules import HouseRules

BASICS = (fx.plus("effort", 1),)


def replay(
    catalog: Catalog,
    build: Build,
    rules: HouseRules,
    daily: Answers | None = None,
    chooser: Chooser | None = None,
) -> Walk:
    """With a chooser, open slots are filled as they come up, and the Build keeps the answers."""
    walk = Walk(catalog, build, rules, effects.apply, {} if daily is None else daily, chooser)
    type_ = _blank(walk, Type, "type", "Type")
    flavor = _blank(walk, Flavor, "flavor", "Flavor", step="abilities", need="optional")
    focus = _blank(walk, Focus, "focus", "Focus")
    descriptors = [_blank(walk, Descriptor, "descriptor", "Descriptor")]
    if customize.optional_rule(walk, rules.two_descriptors, "descriptor-2", "A second descriptor"):
        descriptors.append(
            _blank(walk, Descriptor, "descriptor-2", "Second descriptor", "descriptor")
        )
    others: list[Entry] = [entry for entry in (*descriptors, focus) if entry]
    type_list = TypeList(walk, type_, flavor, others) if type_ else None

    walk.apply(BASICS, Origin("basics", "Every character", "pools"))
    for round_ in range(1, build.advances // STEPS_A_TIER + 2):
        tier = min(round_, TOP_TIER)
        copied = build.copied_advances is not None and tier <= tier_after(build.copied_advances)
        step = "abilities" if round_ == 1 else f"tier-{round_}"
        origin = Origin(f"tier-{tier}", "", step, tier, copied=copied)
        if round_ <= TOP_TIER:
            _reach_tier(walk, origin, type_list, others)
        _add_additions(walk, origin, round_)
        advancement.take_steps(walk, round_, replace(origin, step=f"tier-{round_ + 1}"), type_list)
    story.tell_story(walk)
    return walk


def _blank(
    walk: Walk, model: type[E], id: str, label: str, step: str = "", need: Need = "required"
) -> E | None:
    """One blank of the sentence."""

    def values() -> list[str]:
        return [e.id for e in walk.catalog.offered(model, walk.packs) if walk.allows(e)]

    def option(value: str) -> Option | None:
        entry = walk.catalog.get(model, value)
        if entry is None:
            return None
        found = walk.entry_option(entry)
        if not entry.offered_by(walk.packs):
            found.warning = f"from {walk.catalog.packs[entry.pack].name}, not a genre at this table"
        if id == "descriptor-2" and entry is walk.chosen_entry("descriptor"):
            found.blocked = "Already your first descriptor"
        return found

    if walk.build.copied_advances is not None:
        need = "optional"  # it may be from a book that we do not have
    slot = Slot(id, label, step or id, values, option, need=need, form="cards", topic=model.kind)
    chosen = walk.ask(slot)
    return walk.catalog.get(model, chosen[0].value) if chosen else None


def _reach_tier(
    walk: Walk, origin: Origin, type_list: TypeList | None, others: list[Entry]
) -> None:
    tier = origin.tier
    if type_list:
        here = replace(origin, source=type_list.type.name, via="type")
        if tier == 1:
            _start_type(walk, type_list.type, replace(here, path=f"type.{type_list.type.id}"))
        picks = type_list.type.tiers[tier - 1].picks - type_list.preselect(tier, here)
        type_list.pick(f"{origin.path}.type-abilities", picks, tier, here)
        if tier > 1:
            type_list.swap(here)
    for entry in others:
        here = replace(origin, path=f"{entry.kind}.{entry.id}", source=entry.name, via=entry.kind)
        if tier == 1:
            walk.apply(entry.effects, here)
        if isinstance(entry, Focus):
            here = here.under(origin.path)
            walk.apply(entry.tier_effects[tier - 1], here)
            customize.substitute_focus_ability(walk, here)
    if tier == 1:
        customize.assign_power_shifts(walk, replace(origin, source="Power shifts"))


def _start_type(walk: Walk, type_: Type, origin: Origin) -> None:
    origin = replace(origin, step="pools")
    walk.apply([fx.plus(f"pool.{s}", n) for s, n in type_.pools.items()], origin)
    # These two slots are not under the type's path, so that they survive a change of type.
    shared = replace(origin, path="start", source="Your points")
    label = f"Share {type_.points} points among your Pools"
    walk.apply([advancement.raise_a_stat("pool", label, type_.points)], shared)
    walk.apply(type_.effects, origin)
    customize.customize_type(walk)
    limit = walk.past().number("cyphers")
    wanted = limit if walk.rules.start_cyphers is None else walk.rules.start_cyphers
    held = len(walk.build.answers.get("start/cypher", ()))
    if count := max(wanted, min(held, limit)):
        walk.apply([fx.Gear(gear="cypher", count=count)], replace(shared, source=type_.name))


def _add_additions(walk: Walk, origin: Origin, round_: int) -> None:
    last = round_ == walk.build.advances // STEPS_A_TIER + 1
    for id, addition in sorted(walk.build.additions.items(), key=lambda pair: pair[1].order):
        if addition.tier == round_ or (last and addition.tier > round_):
            copied = addition.kind == "copied"
            here = Origin(f"added.{id}", addition.label, "abilities", origin.tier, addition.kind)
            walk.apply(addition.effects, replace(here, copied=copied))

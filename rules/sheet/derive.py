"""Build + PlayState + HouseRules → Sheet. Pure."""

from operator import attrgetter

from rules.build import arms
from rules.build.facts import Origin
from rules.build.record import Build
from rules.build.replay import replay
from rules.build.story import STORY_LABELS
from rules.build.walk import Replayed, Walk
from rules.content import effects as fx
from rules.content.catalog import Catalog
from rules.content.entries import Descriptor, Flavor, Focus, Type
from rules.house_rules import HouseRules
from rules.play.state import ArcProgress, Item, PlayState
from rules.sheet import abilities, attacks, skills, stats
from rules.sheet.model import Sheet, Track
from rules.sheet.problems import problems
from rules.sheet.situation import Facts, Situation

FIRST_ARC = "first"
IN_ORDER = attrgetter("order")


def derive(catalog: Catalog, build: Build, play: PlayState, rules: HouseRules) -> Sheet:
    return sheet_after(Replayed(replay(catalog, build, rules, play.daily)), play)


def sheet_after(replayed: Replayed, play: PlayState) -> Sheet:
    """The quick half of deriving. The replay must have been made with this state's `daily`."""
    walk = replayed.resume()
    catalog, build, rules = walk.catalog, walk.build, walk.rules
    items = _inventory(walk, play)
    _add_table_effects(walk, items, play)
    situation = Situation.of(play, items)
    facts = Facts(walk.facts, situation)
    numbers = stats.Numbers(facts, build.tier)
    if track := numbers.track(play):  # some abilities wake when you are hurt
        facts = Facts(walk.facts, situation.at(track))
        numbers = stats.Numbers(facts, build.tier)

    worn = [item for item in items if item.kind == "armor" and item.in_use]
    armor_cost = numbers.armor_cost(worn, rules)
    pools = numbers.pools(play, armor_cost)
    switches = [rule for rule, _ in facts.certain(fx.Rule)]
    relief = max((s.amount for s in switches if s.rule == "damage-track-relief"), default=0)

    modifiers = skills.modifiers(facts, items)
    defenses, other_skills = skills.skills(catalog, modifiers, rules)
    practice = arms.practice_from(effect for effect, _ in facts.certain(fx.Practice))
    owned, shifts = abilities.abilities(walk, facts, play)
    descriptors = (walk.chosen_entry(id) for id in ("descriptor", "descriptor-2"))
    type_, flavor, focus = map(walk.chosen_entry, ("type", "flavor", "focus"))
    sheet = Sheet(
        build=build,
        play=play,
        rules=rules,
        slots=walk.slots,
        name=build.name or "Unnamed",
        tier=build.tier,
        descriptors=[entry for entry in descriptors if isinstance(entry, Descriptor)],
        type=type_ if isinstance(type_, Type) else None,
        flavor=flavor if isinstance(flavor, Flavor) else None,
        focus=focus if isinstance(focus, Focus) else None,
        pools=pools,
        effort=numbers.effort(),
        armor=numbers.armor(worn),
        special_armor=numbers.special_armor,
        armor_cost=armor_cost,
        cypher_limit=numbers.at_least_zero("cyphers"),
        recovery_bonus=numbers.recovery_bonus(),
        recoveries=stats.recoveries(facts, play.recoveries_used),
        recovers=stats.restored_pools(facts),
        track=track,
        acts_as=track if track is Track.DEAD else Track(max(0, track - relief)),
        switches=switches,
        saviors=[
            by.source for rule, by, _ in facts.possible(fx.Rule) if rule.rule == "cheats-death"
        ],
        modifiers=modifiers,
        defenses=defenses,
        skills=other_skills,
        practice=list(dict.fromkeys(practice)),
        attacks=attacks.attacks(facts, items, practice, modifiers, rules),
        abilities=owned,
        shifts=shifts,
        toggles=abilities.toggles(facts, owned, play),
        companions=abilities.companions(walk, facts, play),
        items=items,
        money=play.money + sum(gear.count for gear, _ in facts.certain(fx.Gear)),
        currency=catalog.currency(rules.packs),
        arcs=_arcs(walk, play),
        story={label: text for id, label in STORY_LABELS.items() if (text := build.answer(id))},
        situational=numbers.situational,
        problems=list(problems(walk)),
        notices=list(dict.fromkeys(walk.notices)),
    )
    del walk.slots  # as in Replayed, so that they make no cycle
    return sheet


def _inventory(walk: Walk, play: PlayState) -> list[Item]:
    """Starting gear, overlaid with whatever has been touched, gained or lost since."""
    situation = Situation.of(play)
    items = {
        item.id: item
        for item, origin in walk.items
        if not origin.when or situation.left_open(origin) is not None
    }
    items.update(play.items)
    return sorted([item for item in items.values() if not item.gone], key=IN_ORDER)


def _add_table_effects(walk: Walk, items: list[Item], play: PlayState) -> None:
    tier, counted = walk.build.tier, set()
    for item in items:
        works = item.effects and item.in_use and item.quantity and not item.depleted
        if works and item.kind != "cypher" and item.name not in counted:
            counted.add(item.name)
            if item.lacks_level:
                walk.notices.append(f"{item.name} works by its level. Open it, and give it one.")
            origin = Origin(
                f"item.{item.id}", item.name, "gear", tier, level=item.level or 0, daily=True
            )
            walk.apply(item.effects, origin)
    for id, condition in play.conditions.items():
        origin = Origin(
            f"condition.{id}", condition.label, "gear", level=condition.level, daily=True
        )
        walk.apply(condition.effects, origin)


def _arcs(walk: Walk, play: PlayState) -> dict[str, ArcProgress]:
    first = walk.chosen_entry("arc")
    chosen = {FIRST_ARC: ArcProgress(entry=first.id, name=first.name)} if first else {}
    return chosen | play.arcs

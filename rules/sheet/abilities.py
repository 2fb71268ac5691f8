"""Abilities, traits, ongoing states and companions."""

from rules.build.choices import tasks_slot
from rules.build.walk import Walk
from rules.content import effects as fx
from rules.content.entries import HEALTH_A_LEVEL
from rules.durations import at_level
from rules.numbers import Part, Total
from rules.play.state import PlayState
from rules.sheet.model import Ability, Companion, Toggle
from rules.sheet.situation import Facts
from rules.words import slug

LEARNED = ("spell", "psionic")
MOST_COMPANIONS = 100


def abilities(walk: Walk, facts: Facts, play: PlayState) -> tuple[list[Ability], list[Ability]]:
    """Abilities and traits, then power shifts."""
    found: dict[str, Ability] = {}
    for gain in walk.gains:
        entry = gain.entry
        if known := found.get(entry.key):
            known.copies += 1
            known.picks += gain.picks
            continue
        learned = gain.via in LEARNED and entry.id not in play.prepared
        found[entry.key] = Ability(
            id=entry.id if entry.kind == "ability" else f"{entry.kind}-{entry.id}",
            name=entry.name,
            source=gain.source,
            text=entry.text,
            entry=entry,
            cost=entry.priced,
            action=getattr(entry, "action", ""),
            tier=gain.tier,
            picks=gain.picks[:],
            via=gain.via,
            unprepared=learned or entry.id in play.prepared.values(),
        )
    for note, origin, _ in facts.possible(fx.Note):
        id = slug(f"{origin.source} {note.note}")
        found[id] = Ability(id, note.note, origin.source, note.text, None, note.cost)
        found[id].tier, found[id].via = origin.tier, origin.via
    for state, origin in facts.certain(fx.State):
        owner = found.get(slug(f"{origin.source} {state.name}"))
        if origin.gain and not (owner or state.follows):  # using it never starts its aftermath
            owner = found.get(origin.gain.entry.key)
        if owner:
            owner.states.append(state.state)
            if state.tiring:
                owner.owed_effort = play.repeats.get(state.state, 0)
            owner.scales |= any(type(e) is fx.Stat and e.per_effort for e in state.then)
    shifts = [found.pop(key) for key in list(found) if key.startswith("power-shift:")]
    return list(found.values()), shifts


def toggles(facts: Facts, owned: list[Ability], play: PlayState) -> list[Toggle]:
    owners = {state: ability.id for ability in owned for state in ability.states}
    found = {
        state.state: Toggle(
            id=state.state,
            name=state.name or origin.source,
            on=state.state in play.states,
            duration=at_level(state.duration, origin.level),
            group=state.group,
            repay=state.repay,
            follows=state.follows,
            ability=owners.get(state.state, ""),
        )
        for state, origin, _ in facts.possible(fx.State)
    }
    return list(found.values())


def companions(walk: Walk, facts: Facts, play: PlayState) -> list[Companion]:
    found: list[Companion] = []
    for companion, origin, _ in facts.possible(fx.Companion):
        promotions = [
            (promote, source)
            for promote, source in facts.certain(fx.Promote)
            if promote.promote == companion.companion
        ]
        level = Total([Part(origin.source, companion.level)])
        if companion.follower:
            level = Total((*level.parts, Part("Your tiers", (walk.build.tier - origin.tier) // 2)))
        for promote, source in promotions:
            level = level.within(source.source, low=promote.at_least)
            level = Total((*level.parts, Part(source.source, promote.add)))
        gained = level.value - companion.level
        health = (companion.health or companion.level * HEALTH_A_LEVEL) + gained * HEALTH_A_LEVEL
        health += sum(promote.health for promote, _ in promotions)
        damage = (companion.level if companion.damage is None else companion.damage) + gained
        tasks = walk.slots.get(tasks_slot(companion, origin))
        for _ in range(min(companion.count, MOST_COMPANIONS - len(found))):
            nth = 1 + sum(other.id.rpartition(".")[0] == companion.companion for other in found)
            id = f"{companion.companion}.{nth}"
            name = companion.name + (f" {nth}" if nth > 1 or companion.count > 1 else "")
            found.append(
                Companion(
                    id=id,
                    name=play.companion_names.get(id, name),
                    source=origin.source,
                    level=level,
                    health=health,
                    current=max(0, health - play.companion_damage.get(id, 0)),
                    armor=companion.armor + sum(promote.armor for promote, _ in promotions),
                    damage=damage + sum(promote.damage for promote, _ in promotions),
                    tasks=[option.name for option in tasks.chosen] if tasks else [],
                    text=" ".join([companion.text, *(p.text for p, _ in promotions)]).strip(),
                )
            )
    return found

"""Effects in a few words, for cards: “+4 Might · trained: jumping, breaking things”."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from textwrap import shorten

from rules.content import effects as fx
from rules.content.catalog import Catalog
from rules.content.entries import (
    Ability,
    Aid,
    Artifact,
    Creature,
    Descriptor,
    Device,
    Entry,
    Equipment,
    Flavor,
    Focus,
    Role,
    Type,
)
from rules.play.state import Item
from rules.words import capital, eased, listing, plural, signed

LONGEST_LINE = 140
NUMBER_NAMES = {
    "pool": "{}",
    "edge": "{} Edge",
    "effort_cost": "cost a level of {} Effort",
    "effort_fee": "cost of {} Effort",
    "weakness": "{} weakness",
    "effort": "Effort",
    "armor": "Armor",
    "cyphers": "cypher limit",
    "recovery": "recovery",
    "armor_cost": "armor's Speed cost",
    "armor_practice": "armor practice",
}
RESTS: dict[fx.Rest, str] = {
    "action": "one action",
    "ten-minutes": "ten minutes",
    "hour": "one hour",
    "ten-hours": "ten hours",
}


def pool_name(id: str) -> str:
    return id.replace("-", " ").title()


def number_name(stat: str) -> str:
    family, _, pool = stat.partition(".")
    return NUMBER_NAMES[family].format(pool_name(pool))


def attacks_name(selector: str) -> str:
    return f"{selector.replace('-', ' ')} attacks"


def summarize(effects: Iterable[fx.Effect], catalog: Catalog) -> list[str]:
    phrases: list[str] = []
    skills: dict[str, list[str]] = defaultdict(list)
    for effect in effects:
        if isinstance(effect, fx.Skill) and effect.cap is None:
            skills[effect.rank].append(effect.skill)
        elif phrase := _phrase(effect, catalog):
            phrases.append(phrase)
    phrases = _counted(phrases)
    numbers = [phrase for phrase in phrases if phrase[0] in "+−"]
    trained = [f"{rank}: {', '.join(_counted(names))}" for rank, names in skills.items()]
    return [*numbers, *trained, *(phrase for phrase in phrases if phrase not in numbers)]


def _counted(phrases: list[str]) -> list[str]:
    return [phrase + f" ×{n}" * (n > 1) for phrase, n in Counter(phrases).items()]


@lru_cache(maxsize=8192)
def _gist(key: str, catalog: Catalog) -> tuple[str, ...]:
    entry = catalog.find(*key.split(":", 1))
    return tuple(_facts(entry, catalog)) if entry else ()


def gist(entry: Entry, catalog: Catalog) -> tuple[str, ...]:
    """What an entry gives, in numbers, for the top of its card."""
    # Only built-in entries are cached, or the cache would keep every overlay alive.
    if catalog.built_in.find(entry.kind, entry.id):
        return _gist(entry.key, catalog.built_in)
    return tuple(_facts(entry, catalog))


def _facts(entry: Entry, catalog: Catalog) -> Iterable[str]:
    match entry:
        case Type():
            yield from (f"{pool_name(stat)} {points}" for stat, points in entry.pools.items())
            yield from summarize((e for e in entry.effects if not isinstance(e, fx.Gear)), catalog)
        case Focus():
            yield from _focus_facts(entry, catalog)
        case Flavor():
            grants = (fx.Grant(grant="ability", id=id) for id in entry.tiers[0])
            yield from summarize(grants, catalog)
        case Equipment():
            yield from Item.of(entry, "").figures
            yield from filter(None, (entry.price, entry.cost))
        case Device():
            yield f"level {entry.level}"
            yield from (f"depletion {entry.depletion}",) if isinstance(entry, Artifact) else ()
        case Creature():
            yield from (f"level {entry.level}", f"health {entry.full_health}")
            yield from (f"damage {entry.usual_damage}", f"Armor {entry.armor}")
        case Descriptor():
            yield from summarize(entry.effects, catalog)
        case Aid():
            yield from entry.facts or (entry.shape,)
        case Role():
            parts = (("type", entry.type), ("flavor", entry.flavor), ("focus", entry.foci[0]))
            yield from (found.name for part in parts if (found := catalog.find(*part)))


def _focus_facts(focus: Focus, catalog: Catalog) -> Iterator[str]:
    """A line for each ability of tier 1, as “name (cost): what it does”, and one for the rest."""
    lines, rest = [], []
    for effect in focus.tier_effects[0] + focus.effects:
        if isinstance(effect, fx.Grant) and (ability := catalog.get(Ability, effect.id)):
            cost = f" ({ability.cost})" if ability.cost else ""
            lines.append(f"{ability.name}{cost}: {_in_a_line(ability, catalog)}")
        elif not isinstance(effect, fx.Note):
            rest.append(effect)
    yield from _counted(lines)
    if others := summarize(rest, catalog):
        yield f"Starts with: {' · '.join(others)}"


def _in_a_line(ability: Ability, catalog: Catalog) -> str:
    """Its numbers or, where they would not tell what it is for, the start of its text."""
    effects = list(_while_used(ability.effects))
    if any(map(_tells_enough, effects)):
        numbers = " · ".join(summarize(effects, catalog))
        strike, _, damage = numbers.partition(": ")
        return damage if strike.lower() == ability.name.lower() else numbers
    return shorten(ability.text, LONGEST_LINE, placeholder="…")


def _while_used(effects: tuple[fx.Effect, ...]) -> Iterator[fx.Effect]:
    """Leaves out whatever hangs on a further condition, or on a choice."""
    in_state = False
    for effect in effects:
        match effect:
            case fx.State() if not in_state:  # a second one is an alternative, or an aftermath
                in_state = True
                yield from _while_used(effect.then)
            case fx.When(when="used"):
                yield from _while_used(effect.then)
            case fx.Stat() | fx.Skill() | fx.Roll() | fx.Attack() | fx.Strike() | fx.Companion():
                yield effect


def _tells_enough(effect: fx.Effect) -> bool:
    if isinstance(effect, fx.Strike):
        return effect.damage > 0
    return isinstance(effect, fx.Stat | fx.Skill | fx.Companion)


def gear_name(gear: fx.Gear) -> str:
    if gear.gear == "money":
        return f"{gear.count:,} in money"
    if gear.name:
        return gear.name + (f" ×{gear.count}" if gear.count > 1 else "")
    price = "moderately priced" if gear.price == "moderate" else gear.price
    words = (price, listing(gear.weights, "or"), *gear.tags, gear.gear)
    return plural(gear.count, " ".join(word for word in words if word))


def _phrase(effect: fx.Effect, catalog: Catalog) -> str:
    match effect:
        case fx.Stat():
            return _stat(effect)
        case fx.Roll():
            task = "all tasks" if effect.roll == "all" else effect.roll
            changes = _changes(effect)
            return changes and f"{changes}: {task}"
        case fx.Attack():
            changes = _changes(effect)
            return changes and f"{changes}: {attacks_name(effect.attack)}"
        case fx.Practice():
            return f"practiced: {listing(effect.practice)} weapons"
        case fx.Strike():
            return (
                (f"{effect.strike}: {effect.damage} damage" + " a level" * effect.per_level)
                if effect.damage
                else effect.strike
            )
        case fx.Recovery(recovery="extra"):
            return "an extra recovery roll"
        case fx.Recovery():
            return f"{RESTS[effect.slot]} rest in {effect.to}" if effect.to else "altered recovery"
        case fx.Restore():
            pool = "points" if effect.restore == "any" else pool_name(effect.restore)
            return f"regain {effect.points} {pool}" + " a level" * effect.per_level
        case fx.Grant():
            found = (catalog.find(effect.grant, id) for id in (effect.id, *effect.among))
            names = listing((entry.name for entry in found if entry), "or")
            return names or plural(effect.count, f"{effect.group} {effect.grant}".strip())
        case fx.Gear():
            return gear_name(effect)
        case fx.Companion():
            return f"{effect.name}, level {effect.level}"
        case fx.Note():
            return effect.note
        case fx.Choose():
            return effect.label
        case fx.When() if effect.when != "used":
            inner = listing(summarize(effect.then, catalog))
            return inner and f"{inner} ({condition_name(effect.when)})"
    return ""


def condition_name(when: str) -> str:
    kind, _, subject = when.partition(":")
    if kind in ("state", "wearing") and subject:
        return f"with {pool_name(subject)}"
    return when


def _stat(effect: fx.Stat) -> str:
    name = number_name(effect.stat)
    if effect.stat == "armor_practice":
        return "armor slows you less"
    if effect.add:
        limits = " a tier" * effect.per_tier + " a level" * effect.per_level
        return f"{signed(effect.add)} {name}{limits}" + f" ({effect.only})" * bool(effect.only)
    return f"{capital(name)} {effect.at_least or effect.set or 0}"


def _changes(effect: fx.Roll | fx.Attack) -> str:
    changes = [
        eased(effect.ease - effect.hinder),
        plural(effect.asset, "asset") if effect.asset > 0 else "",
        "free Effort" if effect.free_effort else "",
    ]
    if isinstance(effect, fx.Attack):
        changes += [
            effect.rank or "",
            f"{signed(effect.add)} damage" + " a level" * effect.per_level if effect.add else "",
        ]
    if effect.bonus:
        changes.append(f"{signed(effect.bonus)} to the die")
    return ", ".join(change for change in changes if change)

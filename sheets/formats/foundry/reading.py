"""A Foundry actor, copied in."""

import re
from collections import defaultdict
from typing import Any

from rules.content.catalog import Catalog
from rules.content.effects import STATS, WEIGHTS
from rules.errors import Refusal
from rules.play.state import ARMOR_RATING
from rules.words import slug
from sheets.formats.foreign import Transcript, check_for_wounds, number, reach
from sheets.formats.foundry.actor import STEPS, TRACK, Actor, Pool, System, Thing, parse
from sheets.formats.foundry.markup import plain
from sheets.formats.portable import Portable

LABEL = "Imported from Foundry"
USUAL_POOL, USUAL_EXTRA_POOL, CURRENCIES = 10, 3, 6
FLAVOR = re.compile(r"(?:with )?(?:an? |the )?(.{1,60}?) flavou?r\b.*", re.IGNORECASE)
COST = re.compile(r"([0-9]{1,3})(?:\.0+)? ?(\+?)")
GEAR = ("equipment", "ammo", "material", "oddity")


def read(document: dict[str, Any], catalog: Catalog) -> Portable:
    actor, things = parse(document)
    system, notes = actor.system, plain(actor.system.notes)
    check_for_wounds(" ".join(notes.split()))
    paper = Transcript(catalog, actor.name)
    paper.note("", plain(system.description))
    paper.note("", notes)
    _basics(paper, system)
    _pools(paper, actor)
    _condition(paper, system)
    _things(paper, things, system)
    _money(paper, system.currency)
    if plain(system.gm_notes):
        paper.report.append("The GM's notes were left out, since a player's sheet would show them.")
    return paper.character(LABEL)


def _basics(paper: Transcript, system: System) -> None:
    for name in ("descriptor", "type", "focus", "tier", "effort", "xp", "cypher_limit"):
        paper.fields[name] = getattr(system, name)
    ticked = (key.removeprefix("adv").lower() for key, on in system.advancement.items() if on)
    paper.fields["steps"] = [STEPS[key] for key in ticked if key in STEPS]
    if flavor := FLAVOR.fullmatch(system.additional_sentence):
        paper.fields["flavor"] = flavor[1]
    else:
        paper.note("", system.additional_sentence)
    counts = {
        "Alternative XP": system.other_xp,
        "Stress": system.stress,
        "Stress levels": system.stress_levels,
    }
    kept = [f"{name} {count}" for name, count in counts.items() if count]
    paper.note("", "\n".join(kept))
    paper.tell("Kept in the notes", kept)


def _pools(paper: Transcript, actor: Actor) -> None:
    system = actor.system
    pools: dict[str, Pool] = {stat: getattr(system.pools, stat) for stat in STATS}
    paper.tell(
        f"Not in the file, so taken as Foundry's usual {USUAL_POOL}",
        (f"{stat.title()} Pool" for stat, pool in pools.items() if pool.max is None),
    )
    extra = {system.extra_pool: system.pools.additional} if system.has_extra_pool else {}
    for name, pool in list((extra | actor.more_pools).items())[:10]:
        id = re.sub("[^a-z-]", "", slug(name)).strip("-")[:30]
        pools[id if id and id not in pools else "additional"] = pool
    most, current, edge = {}, {}, {}
    for id, pool in pools.items():
        usual = USUAL_POOL if id in STATS else USUAL_EXTRA_POOL
        most[id] = usual if pool.max is None else pool.max
        current[id] = most[id] if pool.value is None else max(0, pool.value)
        edge[id] = getattr(system.pools, f"{id}_edge", 0) if pool.edge is None else pool.edge
    paper.fields.update(pools=most, current=current, edge=edge)


def _condition(paper: Transcript, system: System) -> None:
    if system.track.lower() not in TRACK:
        raise Refusal(f"The damage track has no step “{system.track[:40]}”.")
    if system.track.lower() == "hurt":
        paper.report.append("The optional damage step Hurt was read as hale.")
    paper.recovery(system.recovery)
    paper.fields.update(
        track=TRACK[system.track.lower()],
        recoveries={"action": system.action_recoveries, "ten-minutes": system.short_recoveries},
        recoveries_used=sum(str(used).lower() == "true" for used in system.recoveries.values()),
    )


def _things(paper: Transcript, things: list[Thing], system: System) -> None:
    kinds: dict[str, list[Thing]] = defaultdict(list)
    for thing in things:
        kind = slug(thing.type)
        if not thing.identified:
            thing.name = thing.unidentified_name or f"Unidentified {kind}"
        kinds["teen" if kind.startswith("teen") or thing.form == "Teen" else kind].append(thing)
    _skills(paper, kinds.pop("skill", []))
    for thing in kinds.pop("ability", []):
        paper.ability(thing.name, _text(thing), _cost(thing))
    for thing in kinds.pop("attack", []):
        _attack(paper, thing)
    _armor(paper, kinds.pop("armor", []), system.armor)
    for kind in ("cypher", "artifact"):
        for thing in kinds.pop(kind, []):
            _device(paper, kind, thing)
    for kind in GEAR:
        for thing in kinds.pop(kind, []):
            item = paper.gear(
                thing.name, _text(thing), quantity=thing.quantity, in_use=not thing.archived
            )
            item.level = paper.level(thing.name, thing.level)
            # Only the actor's armor items are worn.
            item.in_use = item.in_use and item.kind not in ("armor", "shield")
            item.kind = "ammunition" if kind == "ammo" else item.kind
    shifts: dict[str, int] = defaultdict(int)
    for thing in kinds.pop("power-shift", []):
        shifts[paper.label(thing.name)] += thing.shifts
    paper.fields.update(shifts=shifts, wounds=[])
    for thing in kinds.pop("lasting-damage", []):
        pool = thing.pool.lower() or "might"
        wound = {"label": paper.label(thing.name), "pool": pool[:20], "points": thing.damage}
        paper.fields["wounds"].append(wound)
        paper.note(thing.name, _text(thing))
    for kind, rest in kinds.items():
        reason = {
            "teen": "Left out, as they belong to the teen form",
            "tag": "Tags left out (the totals hold those that were on)",
            "recursion": "Recursions left out (the totals hold the one that was on)",
        }.get(kind, f"Left out, as their type “{kind[:40]}” is unknown")
        paper.tell(reason, (thing.name[:60] for thing in rest))


def _text(thing: Thing) -> str:
    return "\n".join(filter(None, (plain(thing.description), thing.notes)))


def _steps(modifier: str, steps: int) -> int:
    return -steps if modifier.lower() == "hindered" else steps


def _skills(paper: Transcript, skills: list[Thing]) -> None:
    for skill in skills:
        rating = skill.rating or "Trained"
        if not skill.archived:
            eased = skill.roll_assets + _steps(skill.roll_modifier, skill.roll_steps)
            paper.skill(skill.name, rating, eased)
            if skill.initiative and "initiative" not in map(str.lower, (s.name for s in skills)):
                paper.skill("initiative", rating, eased)
    archived = [f"{s.name[:120]} ({s.rating or 'Trained'})" for s in skills if s.archived]
    paper.note("Archived skills", "\n".join(archived))
    paper.tell("Archived skills, kept in the notes", archived)


def _cost(ability: Thing) -> str | None:
    match = COST.fullmatch(ability.cost)
    if not ability.cost or (match and not int(match[1]) and not match[2]):
        return None
    points = match[1] + match[2] if match else ability.cost[:40]
    named = ability.pool.lower() in (*STATS, "xp")
    return f"{points} {ability.pool if named else 'Might, Speed or Intellect'}"


def _weight(thing: Thing) -> str | None:
    return next((weight for weight in WEIGHTS if thing.sort.lower().startswith(weight)), None)


def _attack(paper: Transcript, attack: Thing) -> None:
    stat = attack.roll_pool.lower()
    paper.attack(
        attack.name,
        _text(attack),
        weight=_weight(attack),
        damage=attack.damage,
        steps=paper.rank(attack.name, attack.attack_rating) + _steps(attack.modifier, attack.steps),
        range=reach(attack.range),
        stat=stat if stat in STATS else None,
        ignores_armor="ignores armor" in attack.notes.lower(),
        in_use=not attack.archived,
    )


def _armor(paper: Transcript, pieces: list[Thing], stated: int) -> None:
    """Foundry adds up every active piece, and enters abilities and shields as armor too."""
    sources: dict[str, int] = defaultdict(int)
    total = speed_cost = 0
    for piece in pieces:
        rating = number(piece.rating or "0", f"The Armor of {piece.name[:60]}")
        cost = number(piece.cost or "0", f"The Speed cost of {piece.name[:60]}")
        on, weight, text = piece.active and not piece.archived, _weight(piece), _text(piece)
        total, speed_cost = total + rating * on, speed_cost + cost * on
        if weight or cost:
            item = paper.gear(piece.name, text, kind="armor", weight=weight, in_use=on)
            if not item.only and rating != item.armor_rating:
                item.armor = max(0, rating)
            # A lower cost is practice, which an ability or an adjustment accounts for.
            if (
                cost > max(item.armor_cost, ARMOR_RATING.get(weight or "", 0))
                or not item.armor_cost
            ):
                item.speed_cost = cost
        elif piece.sort.lower() != "special ability" and not rating:
            shield = "shield" if "shield" in f"{piece.name} {piece.notes}".lower() else None
            paper.gear(piece.name, text, kind=shield, in_use=on)
        elif on:
            sources[paper.label(piece.name)] += rating
        else:
            paper.note("", f"{piece.name}: Armor {rating}, switched off")
    paper.fields.update(
        armor=max(0, total) if pieces else stated, armor_cost=speed_cost, armor_sources=sources
    )


def _device(paper: Transcript, kind: str, thing: Thing) -> None:
    if thing.identified:
        depletion = plain(thing.depletion)[:200] or None
        figures = {"depletion": depletion, "in_use": not thing.archived}
        paper.device(kind, thing.name, _text(thing), thing.level, **figures)
        return
    paper.item(thing.name, "", None, kind=kind, unidentified=True)
    paper.report.append(
        f"“{thing.name[:60]}” is unidentified, so what it really is was left out. Your GM can "
        "hand it out again."
    )


def _money(paper: Transcript, currency: dict[str, str | bool]) -> None:
    """The first currency is the sheet's money. Any others are counted among the gear."""
    paper.fields["money"] = 0
    for nth in range(1, CURRENCIES + 1):
        old = "" if nth == 1 else nth
        name = currency.get(f"labelCategory{nth}") or currency.get(f"name{old}") or f"Money {nth}"
        amount = str(currency.get(f"quantity{nth}") or currency.get(f"quantity{old}") or 0)
        if not re.fullmatch(r"-?[0-9]{1,11}(\.0+)?", amount):
            paper.note("", f"{name}: {amount}")
            paper.report.append(f"{name} ({amount[:40]}) is no whole number, and is in the notes.")
        elif nth == 1:
            paper.fields["money"] = number(amount, "Money")
        elif count := number(amount, str(name)):
            paper.item(str(name), "", None, quantity=count)

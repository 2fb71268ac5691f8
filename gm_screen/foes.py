"""The foes of an encounter. Their figures are logged for GMs alone."""

import re
from itertools import count as counting
from typing import Annotated

from pydantic import Field

from gm_screen.calls import add_call
from gm_screen.modifications import shifts_of
from gm_screen.registry import Who, gm, party_of
from parties.table import MOST_FOES, Call, Foe, Table
from rules.build.record import Label
from rules.content import effects as fx
from rules.content.entries import HEALTH_A_LEVEL, Creature
from rules.errors import Refusal
from rules.play.damage import Kind
from rules.play.state import Count, Small
from rules.play.tasks import Difficulty
from rules.words import capital
from sheets.loading import party_catalog
from sheets.operations.registry import Amount, Change, Short
from sheets.writes import Write, new_id

Level = Annotated[int, Field(ge=1, le=15)]
Several = Annotated[int, Field(ge=1, le=30)]
MOST_CONDITIONS, MOST_DAMAGE = 12, 999


def enter(table: Table, foe: Foe, numbered: bool = False) -> None:
    """Adds a copy of the foe, under a name that no other has."""
    if len(table.foes) >= MOST_FOES:
        raise Refusal(f"An encounter holds at most {MOST_FOES} foes.")
    name, taken = foe.name, {other.name for other in table.foes.values()}
    if numbered or name in taken:
        stem = re.sub(r" \d+$", "", name)[:115]
        names = (f"{stem} {n}" for n in counting(2 if stem in taken else 1))
        name = next(name for name in names if name not in taken)
    place = max((other.place for other in table.foes.values()), default=0) + 1
    table.foes[new_id()] = foe.model_copy(update={"name": name, "place": place}, deep=True)


def _add(write: Write, foe: Foe, count: int) -> None:
    for _ in range(count):
        enter(write.table, foe, numbered=count > 1)
    write.say(f"Added {foe.name}" + (f" ×{count}" if count > 1 else ""), secret=True)


def _foe(write: Write, id: str) -> Foe:
    if id not in write.table.foes:
        raise Refusal("That foe has left the encounter.")
    return write.table.foes[id]


@gm
def add_creature(
    write: Write, entry: str, count: Several = 1, bigger: Annotated[int, Field(ge=0, le=2)] = 0
) -> None:
    """Bigger and tougher: each level adds what it would to a usual creature."""
    creature = party_catalog(party_of(write)).get(Creature, entry)
    if creature is None:
        raise Refusal("That is not in the catalog.")
    health = creature.full_health + bigger * HEALTH_A_LEVEL
    foe = Foe(
        name=creature.name,
        entry=creature.id,
        level=creature.level + bigger,
        health=health,
        most_health=health,
        armor=creature.armor,
        damage=min(creature.usual_damage + bigger, MOST_DAMAGE),
        shifts=shifts_of(creature),
    )
    _add(write, foe, count)


@gm
def add_foe(write: Write, level: Level, name: Short = "", count: Several = 1) -> None:
    health = level * HEALTH_A_LEVEL
    foe = Foe(name=name or "Foe", level=level, health=health, most_health=health, damage=level)
    _add(write, foe, count)


@gm
def edit_foe(
    write: Write,
    id: str,
    name: Label,
    level: Small,
    most_health: Count,
    armor: Small,
    damage: Small,
) -> None:
    foe = _foe(write, id)
    foe.name, foe.level, foe.armor, foe.damage = name, level, armor, damage
    lost = foe.most_health - foe.health
    foe.health, foe.most_health = max(0, most_health - lost), most_health
    write.say(f"Changed {name}", secret=True)


def _shift_health(write: Write, foe: Foe, change: int, cause: str = "") -> None:
    before = foe.health
    foe.health = max(0, min(foe.most_health, foe.health + change))
    write.say(f"{foe.name}: health {before} → {foe.health}{cause}", secret=True)
    if before and not foe.health:
        write.say(f"{foe.name} is down")


def _hurt(write: Write, foe: Foe, amount: int, ignores_armor: bool, attack: str = "") -> None:
    stopped = 0 if ignores_armor else min(amount, foe.armor)
    cause = (f", by {attack}" if attack else "") + (f". Armor stopped {stopped}" if stopped else "")
    _shift_health(write, foe, stopped - amount, cause)


@gm
def change_health(write: Write, id: str, change: Change) -> None:
    _shift_health(write, _foe(write, id), change)


@gm
def hurt_foe(write: Write, id: str, amount: Amount, ignores_armor: bool = False) -> None:
    _hurt(write, _foe(write, id), amount, ignores_armor)


@gm
def apply_hit(write: Write, id: str, foe: str, plain: bool = False, anyway: bool = False) -> None:
    target, hit = _foe(write, foe), write.table.hits.get(id)
    if hit is None or foe in hit.struck:
        raise Refusal("That attack has already been dealt with.")
    hit.struck.append(foe)
    if not hit.area:
        del write.table.hits[id]
    _hurt(write, target, hit.dealt(target, plain, anyway), hit.ignores_armor, hit.name)


@gm
def dismiss_hit(write: Write, id: str) -> None:
    if hit := write.table.hits.pop(id, None):
        write.say(f"Dismissed {hit.name}", secret=True)


@gm
def mark_foe(write: Write, id: str, condition: Label) -> None:
    foe = _foe(write, id)
    if condition in foe.conditions:
        foe.conditions.remove(condition)
    elif len(foe.conditions) >= MOST_CONDITIONS:
        raise Refusal(f"A foe has at most {MOST_CONDITIONS} conditions.")
    else:
        foe.conditions.append(condition)
    write.say(f"{foe.name}: {', '.join(foe.conditions) or 'no conditions'}", secret=True)


@gm
def remove_foe(write: Write, id: str) -> None:
    write.say(f"Removed {_foe(write, id).name}", secret=True)
    del write.table.foes[id]


@gm
def foe_attacks(
    write: Write,
    who: Who,
    id: str,
    difficulty: Difficulty,
    damage: Small = 0,
    defense: fx.StatName = "speed",
    kind: Kind = "might",
    hidden: bool = False,
) -> None:
    call = Call(
        task=f"skill:{defense} defense",
        name=capital(f"{defense} defense"),
        stat=defense,
        difficulty=difficulty,
        hidden=hidden,
        attacker=_foe(write, id).name,
        damage=damage,
        kind=kind,
    )
    add_call(write, who, call)

"""Foes, initiative and rounds. Their figures are logged for GMs alone."""

from typing import Annotated, NamedTuple

from pydantic import Field

from gm_screen.actions import ask, open_call
from gm_screen.registry import EVERYONE, Who, gm, party_of
from parties.table import MOST_FOES, Call, Foe, Table
from rules.build.record import Label
from rules.content import effects as fx
from rules.content.entries import HEALTH_A_LEVEL, Creature
from rules.errors import Refusal
from rules.play.damage import Kind
from rules.play.state import Count, Small
from rules.play.tasks import TARGET_A_STEP, Difficulty
from rules.words import capital, plural
from sheets.loading import party_catalog
from sheets.operations.registry import Change, Short
from sheets.writes import NeedsConfirming, Write, new_id

Level = Annotated[int, Field(ge=1, le=15)]
Several = Annotated[int, Field(ge=1, le=30)]
MOST_CONDITIONS = 12


class Turn(NamedTuple):
    name: str
    total: int
    is_player: bool


def order(table: Table, names: dict[str, str]) -> list[Turn]:
    """Highest first. A foe stands at its target number, and a player wins a tie (ruling 40)."""
    if table.initiative is None:
        return []
    rolled = table.initiative.answers.items()
    turns = [Turn(names[id], answer.total, True) for id, answer in rolled if id in names]
    standing = (foe for foe in table.foes.values() if foe.health)
    turns += [Turn(foe.name, foe.level * TARGET_A_STEP, False) for foe in standing]
    return sorted(turns, key=lambda turn: (-turn.total, not turn.is_player))


def _foe(write: Write, id: str) -> Foe:
    if id not in write.table.foes:
        raise Refusal("That foe has left the encounter.")
    return write.table.foes[id]


def _add(write: Write, foe: Foe, count: int) -> None:
    foes = write.table.foes
    if len(foes) + count > MOST_FOES:
        raise Refusal(f"An encounter holds at most {MOST_FOES} foes.")
    taken = {other.name for other in foes.values()}
    numbered = (f"{foe.name[:115]} {n}" for n in range(1 + (foe.name in taken), 2 * MOST_FOES))
    names = (name for name in numbered if name not in taken)
    for _ in range(count):
        name = foe.name if count == 1 and foe.name not in taken else next(names)
        foes[new_id()] = foe.model_copy(update={"name": name}, deep=True)
    write.say(f"Added {foe.name}" + (f" ×{count}" if count > 1 else ""), secret=True)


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
        damage=creature.usual_damage + bigger,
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
    level: Level,
    most_health: Count,
    armor: Small,
    damage: Small,
) -> None:
    foe = _foe(write, id)
    foe.health = max(0, foe.health + most_health - foe.most_health)
    foe.name, foe.level, foe.most_health, foe.armor, foe.damage = (
        name,
        level,
        most_health,
        armor,
        damage,
    )
    write.say(f"Changed {name}", secret=True)


@gm
def change_health(write: Write, id: str, change: Change, less_armor: bool = False) -> None:
    foe = _foe(write, id)
    before = foe.health
    change = -max(0, change - foe.armor) if less_armor else change
    foe.health = max(0, min(foe.most_health, foe.health + change))
    write.say(f"{foe.name}: health {before} → {foe.health}", secret=True)
    if before and not foe.health:
        write.say(f"{foe.name} is down")


@gm
def apply_hit(write: Write, id: str, foe: str, plain: bool = False, anyway: bool = False) -> None:
    target, hit = _foe(write, foe), write.table.hits.get(id)
    if hit is None or foe in hit.struck:
        raise Refusal("That attack has already been dealt with.")
    hit.struck.append(foe)
    if not hit.area:
        del write.table.hits[id]
    amount = hit.dealt(target, plain, anyway)
    change_health(write, foe, amount if not hit.ignores_armor else -amount, not hit.ignores_armor)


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
    open_call(write, who, call)


@gm
def call_initiative(write: Write) -> None:
    write.table.initiative = call = Call(task="skill:initiative", name="Initiative", stat="speed")
    write.table.round = 1
    ask(write, (EVERYONE,), call)


@gm
def next_round(write: Write) -> None:
    write.table.round += 1
    write.refresh_members()
    write.say(f"Round {write.table.round}")


@gm
def end_encounter(write: Write) -> None:
    table = write.table
    attacks = [call for call in table.calls.values() if call.attacker]
    owed = any(call.waiting or any(map(call.hurts, call.answers)) for call in attacks)
    if (owed or any(foe.health for foe in table.foes.values())) and not write.confirmed:
        lost = (
            "An attack is still to be rolled or taken" if owed else "Some foes are still standing"
        )
        raise NeedsConfirming(f"{lost}. Ending the encounter clears it all.")
    rounds = f" after {plural(table.round, 'round')}" if table.round else ""
    table.foes, table.hits, table.initiative, table.round = {}, {}, None, 0
    table.calls = {id: call for id, call in table.calls.items() if not call.attacker}
    write.refresh_members()
    write.say(f"The encounter ended{rounds}")

"""Using cyphers and artifacts."""

import re
from collections.abc import Iterable, Iterator
from random import Random

from rules import dice
from rules.build.choices import fill_in
from rules.content import effects as fx
from rules.durations import at_level
from rules.errors import Refusal
from rules.play import costs, things
from rules.play.state import Condition, Item, UsedCypher
from rules.sheet.model import Sheet, Track
from rules.words import listing, plural

ONE_ROLL = re.compile(r"\b(next|one) (task|action|roll|attack)\b")
DEPLETION = re.compile(r"(\d+)(?:\s*[-–]\s*(\d+))?\s+in\s+1?d(\d+)")


def use_cypher(sheet: Sheet, id: str, condition_id: str, rng: Random) -> str:
    """It heals at once, its boost or attack becomes a condition, and its table is rolled."""
    held = things.find(sheet, id)
    if held.unidentified:
        raise Refusal("Nobody knows what it does yet. Identify it, and your GM reveals it.")
    if held.lacks_level:
        raise Refusal("What it does depends on its level. Open it, and give it one first.")
    cypher = things.remove(sheet, id, 1)
    row = dice.row_of(cypher.table, rng) if cypher.table else None
    effects, rolled = _left_to_chance(cypher, row, rng)
    result = listing(rolled) or ("" if row is None else cypher.table[row][1])
    healed = listing(_restore(sheet, effects, cypher.level or 0))
    if lasting := tuple(effect for effect in effects if type(effect) is not fx.Restore):
        sheet.play.conditions[condition_id] = Condition(
            label=cypher.name,
            duration=at_level(cypher.duration, cypher.level or 0),
            effects=lasting,
            level=cypher.level or 0,
            one_roll=bool(ONE_ROLL.search(cypher.duration)),
        )
    title = things.title(cypher)
    sheet.play.used = UsedCypher(
        name=title, source=cypher.name, text=cypher.text, result=result, healed=healed
    )
    outcome = "; ".join(filter(None, (result, healed)))
    return f"Used {title}" + (f": {outcome}" if outcome else "")


def _left_to_chance(
    cypher: Item, row: int | None, rng: Random
) -> tuple[list[fx.Effect], list[str]]:
    """Its effects with each random choice made, and the names of what was picked."""
    effects: list[fx.Effect] = []
    names = []
    for effect in cypher.effects:
        if type(effect) is fx.Choose and effect.rolled and effect.options:
            # A table with a row for each option gives the odds.
            by_table = row is not None and len(effect.options) == len(cypher.table)
            branch = effect.options[row or 0] if by_table else rng.choice(effect.options)
            answer = ((effect.choose, branch.id),)
            effects += [fill_in(inner, answer) for inner in (*branch.then, *effect.then)]
            names.append(branch.name)
        else:
            effects.append(effect)
    return effects, names


def _restore(sheet: Sheet, effects: Iterable[fx.Effect], level: int) -> Iterator[str]:
    for effect in effects:
        if type(effect) is not fx.Restore or sheet.track is Track.DEAD:
            continue
        points = effect.points * (level if effect.per_level else 1)
        if effect.restore == "any":
            points = min(points, sum(pool.room for pool in sheet.stats))
            sheet.play.recovered += points
            yield f"{plural(points, 'point')} to share"
        else:
            regained = costs.shift(sheet, effect.restore, points)
            yield f"regained {costs.said(sheet, {effect.restore: regained})}"


def use_artifact(sheet: Sheet, id: str, rng: Random, typed: int | None = None) -> str:
    artifact = things.find(sheet, id)
    if artifact.depleted:
        raise Refusal(f"{artifact.name} is depleted.")
    said = f"Used {artifact.name}"
    if match := DEPLETION.search(artifact.depletion):
        face = dice.die(int(match[3]), rng, typed)
        artifact.depleted = int(match[1]) <= face <= int(match[2] or match[1])
        said += f": rolled {face} on a d{match[3]}"
    else:
        artifact.depleted = artifact.depletion.lower().startswith("automatic")
    return said + (", and it is depleted" if artifact.depleted else "")

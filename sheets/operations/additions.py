"""The player's own entries, labelled adjustments, and what XP buys outside advancement."""

from typing import Annotated, Literal

from pydantic import Field

from rules.build import answers
from rules.build.record import Addition, Label
from rules.content import effects as fx
from rules.content.entries import Ability, Cantrip
from rules.content.summary import summarize
from rules.errors import Refusal
from rules.play import experience
from rules.play.state import Prose, Small
from rules.words import listing, slug
from sheets.operations.actions import Target, modifier
from sheets.operations.registry import Amount, Change, Short, play
from sheets.writes import Seat, new_id

GRANTABLE = ("ability", "cantrip", "mutation", "power-shift")
Stat = fx.StatName | None


def _add(seat: Seat, label: str, effect: fx.Effect, adjustment: bool = False) -> str:
    by_owner = seat.character.owner_id == seat.write.actor.pk
    addition = Addition(
        label=label,
        kind="adjustment" if adjustment else "own",
        author="the player" if by_owner else seat.write.actor_name,
        effects=(effect,),
    )
    answers.add(seat.build, new_id(), addition)
    return f"{label}: {listing(summarize([effect], seat.catalog))}"


def _cost(points: int, pool: str | None) -> str | None:
    if points and not pool:
        raise Refusal("Say which Pool the cost comes from.")
    return f"{points} {pool.title()}" if points and pool else None


@play
def adjust(seat: Seat, target: Target, amount: Change, reason: Label) -> str:
    if not amount:
        raise Refusal("An adjustment of 0 changes nothing.")
    return _add(seat, reason, modifier(target, amount), adjustment=True)


@play
def add_skill(
    seat: Seat, name: Label, rank: fx.Rank = "trained", reason: Label = "Own skill"
) -> str:
    return _add(seat, reason, fx.Skill(skill=name.lower(), rank=rank))


@play
def add_ability(
    seat: Seat, name: Label, text: Prose = "", cost: Small = 0, pool: Stat = None
) -> str:
    return _add(seat, "Own ability", fx.Note(note=name, text=text, cost=_cost(cost, pool)))


@play
def add_attack(
    seat: Seat,
    name: Label,
    damage: Small,
    pool: Stat = None,
    range: fx.Range = "immediate",
    ignores_armor: bool = False,
    area: bool = False,
) -> str:
    strike = fx.Strike(
        strike=name, damage=damage, pool=pool, range=range, ignores_armor=ignores_armor, area=area
    )
    return _add(seat, "Own attack", strike)


@play
def add_pool(
    seat: Seat, name: Annotated[str, Field(pattern=r"^[A-Za-z][A-Za-z -]{0,30}$")], points: Amount
) -> str:
    return _add(seat, "Extra Pool", fx.Stat(stat=f"pool.{slug(name)}", add=points))


@play
def add_companion(
    seat: Seat,
    name: Label,
    level: Annotated[int, Field(ge=1, le=15)],
    health: Small | None = None,
    armor: Small = 0,
    damage: Small | None = None,
    text: Prose = "",
) -> str:
    companion = fx.Companion(
        companion=new_id(),
        name=name,
        level=level,
        health=health,
        armor=armor,
        damage=damage,
        text=text,
    )
    return _add(seat, "Own companion", companion)


@play
def add_entry(seat: Seat, entry: str, reason: Short = "") -> str:
    """A catalog ability, mutation or the like, gained through the story."""
    kind, _, id = entry.partition(":")
    found = seat.catalog.find(kind, id) if kind in GRANTABLE else None
    if found is None:
        raise Refusal("That is not in the catalog.")
    return _add(
        seat, reason or "Gained in play", fx.Grant.model_validate({"grant": kind, "id": id})
    )


@play
def remove_addition(seat: Seat, id: str) -> str:
    addition = seat.sheet.build.additions.pop(id, None)
    if addition is None:
        raise Refusal("That is already gone.")
    return f"Removed {addition.label}: {listing(summarize(addition.effects, seat.catalog))}"


@play
def learn(seat: Seat, entry: str, how: Literal["spell", "psionic"]) -> str:
    ability = seat.catalog.get(Ability, entry.removeprefix("ability:"))
    if ability is None:
        raise Refusal("That is not in the catalog.")
    return experience.learn_spell(seat.sheet, new_id(), ability, how)


@play
def learn_cantrips(seat: Seat, cantrip: tuple[str, ...]) -> str:
    found = [entry for id in cantrip if (entry := seat.catalog.get(Cantrip, id))]
    return experience.learn_cantrips(seat.sheet, new_id(), found)

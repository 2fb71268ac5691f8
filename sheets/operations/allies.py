"""Between the members of a party, and answers to the GM."""

from typing import Annotated

from pydantic import Field

from rules.content import effects as fx
from rules.errors import Refusal
from rules.play import costs, damage, experience, rolls, things
from rules.play.state import Condition
from rules.sheet.model import Track
from sheets import access, table_talk
from sheets.models import Event
from sheets.operations.actions import give_condition
from sheets.operations.registry import Amount, play
from sheets.writes import Seat, new_id


def _ally(seat: Seat, id: str) -> Seat:
    if seat.write.party is None or id == seat.character.id:
        raise Refusal("Choose another member of the party.")
    return seat.write.member(id)


@play
def hand_over(
    seat: Seat, id: str, to: str, count: Annotated[int, Field(ge=1)] | None = None
) -> str:
    ally, secrets = _ally(seat, to), seat.write.table.unidentified
    item = things.remove(seat.sheet, id, count)
    item.id = new_id()
    if id in secrets:
        secrets[item.id] = secrets[id]
    ally.say(f"{things.add(ally.sheet, item)} from {seat.sheet.name}")
    return f"Gave {things.title(item)} to {ally.sheet.name}"


@play
def pay_ally(seat: Seat, to: str, amount: Annotated[int, Field(ge=1, le=10**9)]) -> str:
    ally = _ally(seat, to)
    things.change_money(seat.sheet, -amount)
    ally.say(f"{things.change_money(ally.sheet, amount)} from {seat.sheet.name}")
    return f"Gave {amount:,} {seat.sheet.currency} to {ally.sheet.name}"


@play
def help_ally(seat: Seat, to: str, trained: bool = False) -> str:
    ally = _ally(seat, to)
    help_ = Condition(
        label=f"Helped by {seat.sheet.name}"[:120],
        duration="next roll",
        effects=(fx.Roll(roll="all", asset=2 if trained else 1),),
        one_roll=True,
    )
    ally.say(give_condition(ally, help_))
    return f"Helped {ally.sheet.name}"


@play
def heal_ally(seat: Seat, to: str, pool: fx.StatName, points: Amount) -> str:
    ally = _ally(seat, to)
    if ally.sheet.track is Track.DEAD:
        raise Refusal(f"{ally.sheet.name} is dead.")
    regained = costs.shift(ally.sheet, pool, points)
    ally.say(f"Regained {regained} {pool.title()} from {seat.sheet.name}")
    return f"Healed {ally.sheet.name}"


@play
def pay_for_reroll(seat: Seat, to: str) -> str:
    ally = _ally(seat, to)
    ally.say(rolls.reroll(ally.sheet, seat.sheet, seat.write.rng))
    ally.kind = Event.Kind.ROLL
    table_talk.report_roll(ally)
    return f"Spent 1 XP on a reroll for {ally.sheet.name}"


@play
def answer_intrusion(seat: Seat, id: str, accept: bool = False, to: str = "") -> str:
    table, party = seat.write.table, seat.write.party
    if party is None or id not in table_talk.prompts_for(table, seat.character.id).intrusions:
        raise Refusal("That intrusion has already been answered.")
    del table.intrusions[id]
    if not accept:
        return experience.buy_benefit(seat.sheet, "refusal", "")
    if not to and not access.present(party).exclude(id=seat.character.id).exists():
        experience.award(seat.sheet, 2)
        return "Accepted a GM intrusion for 2 XP, with nobody to share them"
    ally = _ally(seat, to)
    experience.award(seat.sheet, 1)
    experience.award(ally.sheet, 1)
    ally.say(f"Gained 1 XP, passed on by {seat.sheet.name}")
    return f"Accepted a GM intrusion for 2 XP, and passed 1 to {ally.sheet.name}"


@play
def skip_call(seat: Seat, id: str) -> str:
    call = table_talk.open_call(seat, id)
    call.waiting.remove(seat.character.id)
    return f"Skipped the call for {call.name}"


@play
def take_blow(seat: Seat, id: str, waved_off: bool = False, armor: tuple[str, ...] = ()) -> str:
    call = seat.write.table.calls.get(id)
    if call is None or not call.hurts(seat.character.id):
        raise Refusal("That attack has already been dealt with.")
    call.settled.append(seat.character.id)
    if waved_off:
        return f"Took no damage from {call.attacker}"
    return f"{call.attacker} hit. {damage.take(seat.sheet, call.damage, call.kind, armor)[0]}"

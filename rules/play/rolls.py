"""Paying, rolling, rerolling, and reading the die."""

from dataclasses import dataclass
from random import Random

from rules import dice
from rules.content import effects as fx
from rules.errors import Refusal
from rules.play import costs, experience, using
from rules.play.lookup import roller
from rules.play.state import RollRecord, Setting
from rules.play.tasks import FACES, Plan, beats, setting_of, target_number
from rules.sheet.model import Sheet, Track

FIRST_SPECIAL = 17
SETTINGS_KEPT = 6


@dataclass(slots=True)
class Outcome:
    record: RollRecord
    die: int | None  # None for a routine task, which needs no roll
    total: int
    beats: int
    success: bool | None  # None when the difficulty was not given
    intrusion: bool
    effect: str  # "minor" or "major"
    damage: int | None  # on a hit, with the special roll's bonus
    damage_with_effect: int | None

    @property
    def verdict(self) -> str:
        if self.success is not None:
            return "Success" if self.success else "Failure"
        return f"Beats difficulty {self.beats}" if self.beats > 0 else "Fails even difficulty 1"

    @property
    def details(self) -> list[str]:
        said = []
        if self.damage is not None and self.success is not False:
            armor = ", ignoring Armor" if self.record.ignores_armor else ""
            instead = (
                f", or {self.damage_with_effect} and a {self.effect} effect" if self.effect else ""
            )
            extra = self.damage - (self.damage_with_effect or 0)
            why = f" ({extra:+} for the {self.die})" if extra else ""
            said.append(f"{self.damage} damage{why}{armor}{instead}")
        elif self.effect:
            said.append(f"a {self.effect} effect")
        if self.success is False and self.record.damage_on_miss:
            said.append(f"{self.record.damage_on_miss} damage even so")
        if self.intrusion:
            said.append("GM intrusion, for no XP")
        if self.record.refunded and self.record.paid:
            said.append("points refunded")
        return said

    def __str__(self) -> str:
        shown = "no roll needed" if self.die is None else f"rolled {self.die}"
        if self.die is not None and self.total != self.die:
            shown += f" ({self.total} in all)"
        against = (
            "" if self.record.difficulty is None else f" at difficulty {self.record.difficulty}"
        )
        return "; ".join([f"{shown}, {self.verdict.lower()}{against}", *self.details])


def read(record: RollRecord) -> Outcome:
    """The best die stands. Special results go by its face, before any bonus."""
    totals = [
        (die + record.bonus + record.reroll_bonus * (nth >= record.first_dice), die)
        for nth, die in enumerate(record.dice)
    ]
    total, die = max(totals, default=(0, 0))
    success = None
    if record.difficulty is not None:
        target = target_number(record.difficulty, record.steps)
        success = total >= target or not target
    special = max(0, die - FIRST_SPECIAL + 1) if success is not False else 0
    effect = "" if record.impaired else {3: "minor", 4: "major"}.get(special, "")
    extra = min(special, 1) if record.impaired else special
    return Outcome(
        record=record,
        die=die or None,
        total=total,
        beats=beats(total, record.steps),
        success=success,
        intrusion=0 < die <= record.intrusion_range,
        effect=effect,
        damage=None if record.damage is None else record.damage + extra,
        damage_with_effect=record.damage,
    )


def roll(
    sheet: Sheet,
    plan: Plan,
    rng: Random,
    typed: int | None = None,
    intrusion_range: int = 1,
    even_if_routine: bool = False,
    even_if_hopeless: bool = False,
) -> str:
    if plan.chance == 0 and not (even_if_hopeless and not plan.points):
        raise Refusal("Not even a 20 would do it. Ease the task first; nothing was spent.")
    routine = plan.target == 0 and typed is None and not even_if_routine
    faces = (
        [] if routine else [dice.die(FACES, rng, typed) for _ in range(1 if typed else plan.dice)]
    )
    spent = using.commit(sheet, plan)
    attack, who = plan.task.attack, roller(sheet, plan.task)
    splash = int(bool(attack and attack.area and plan.attempt.damage_effort))
    sheet.play.roll = record = RollRecord(
        task=plan.task.key,
        name=plan.task.name,
        stat=plan.stat,
        steps=plan.steps.value,
        bonus=plan.bonus,
        difficulty=plan.attempt.difficulty,
        dice=faces,
        first_dice=len(faces),
        reroll_bonus=sum(switch.amount for switch in who.switch("reroll-bonus")),
        paid=plan.points,
        effort=plan.levels,
        damage=plan.damage.value if plan.damage else None,
        damage_on_miss=max(attack.on_miss, splash) if attack else 0,
        ignores_armor=bool(attack and attack.ignores_armor),
        mental=bool(attack and attack.ignores_armor and plan.stat == "intellect"),
        area=bool(attack and attack.area),
        impaired=who.acts_as >= Track.IMPAIRED,
        intrusion_range=max([intrusion_range, *(s.amount for s in who.switch("intrusion-range"))]),
        starts=plan.starts,
    )
    if not plan.task.needs_success or read(record).success:
        _start(sheet, record)
    if not plan.task.companion:
        _use_up_conditions(sheet, plan)
    _remember_setting(sheet, plan)
    _refund_a_twenty(sheet, record)
    price = f" ({', '.join(spent)})" if spent else ""
    return f"{record.name}{price}: {read(record)}"


def _start(sheet: Sheet, record: RollRecord) -> None:
    using.start(sheet, record.starts)
    record.starts = None


def _use_up_conditions(sheet: Sheet, plan: Plan) -> None:
    """What is good for one roll waits for a roll that it bears on."""
    sources = set(plan.sources)
    for id, condition in list(sheet.play.conditions.items()):
        kinds = set(map(type, fx.nested(condition.effects)))
        aimed = kinds & {fx.Roll, fx.Attack, fx.Strike}
        if condition.one_roll and (condition.label in sources or not aimed):
            del sheet.play.conditions[id]
            if fx.Strike in kinds:  # a second grenade is still in hand
                sources.discard(condition.label)


def _remember_setting(sheet: Sheet, plan: Plan) -> None:
    settings = sheet.play.settings
    settings.pop(plan.task.key, None)
    if (setting := setting_of(plan.attempt)) != Setting():
        settings[plan.task.key] = setting
    sheet.play.settings = dict(list(settings.items())[-SETTINGS_KEPT:])


def reroll(sheet: Sheet, payer: Sheet, rng: Random, typed: int | None = None) -> str:
    record = sheet.play.roll
    if record is None or not record.dice:
        raise Refusal("There is no roll to reroll.")
    face = dice.die(FACES, rng, typed)
    experience.spend(payer, 1)
    record.dice.append(face)
    _refund_a_twenty(sheet, record)
    outcome = read(record)
    if outcome.success:
        _start(sheet, record)
    worse = "" if outcome.die == face else f" (a {face}, so the first stands)"
    return f"{record.name}, rerolled for 1 XP{worse}: {outcome}"


def _refund_a_twenty(sheet: Sheet, record: RollRecord) -> None:
    if FACES in record.dice and not record.refunded:
        record.refunded = True
        for pool, points in record.paid.items():
            if pool in sheet.pools:
                costs.shift(sheet, pool, points)

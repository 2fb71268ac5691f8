"""From what the player wants to try to what it costs and how likely it is."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import BaseModel, Field

from rules.build.advancement import MOST_EFFORT
from rules.content import effects as fx
from rules.content.cost import parse_cost
from rules.numbers import Part, Total
from rules.play import companions, costs
from rules.play.lookup import Task, find_task, modifiers_for, roller, usual_stat
from rules.play.state import Setting, Start
from rules.sheet import easing
from rules.sheet.model import Ability, Attack, Modifier, Sheet
from rules.words import capital

TARGET_A_STEP = 3
FACES = 20
Levels = Annotated[int, Field(ge=0, le=12)]
Difficulty = Annotated[int, Field(ge=0, le=15)]
Points = Annotated[int, Field(ge=0, le=99)]


class Attempt(BaseModel):
    """What the player sets in the roll panel."""

    task: str
    stat: fx.StatName | None = None
    difficulty: Difficulty | None = None
    assets: Levels = 0
    effort: Levels = 0
    damage_effort: Levels = 0
    option_effort: Levels = 0
    free_effort: Levels = 0
    ease: int = Field(0, ge=-10, le=10)
    bonus: int = Field(0, ge=-20, le=20)
    initial_cost: Points = 0
    extra_points: Points = 0
    spare: Points = 0
    retry: bool = False
    with_recovery: bool = False  # for a spell that is not prepared
    state: str = ""  # which to start, of an ability that has several
    switches: list[Annotated[str, Field(max_length=1000)]] = Field([], max_length=100)


@dataclass(slots=True)
class Plan:
    task: Task
    attempt: Attempt
    stat: str
    steps: Total
    bonus: int
    prices: dict[str, Total]
    points: dict[str, int]
    damage: Total | None
    levels: int
    blocked: str
    empties: list[str]
    spells: list[Ability]  # used in it, and not prepared
    used: list[str]  # the abilities that are switched on in it
    actions: list[str]  # abilities in it that each take a whole action
    dice: int
    sources: set[str]  # of all that counts in it

    @property
    def starts(self) -> Start | None:
        states = self.task.ability.states if self.task.ability else []
        if not states:
            return None
        state = self.attempt.state if self.attempt.state in states else states[0]
        return Start(state=state, effort=self.attempt.option_effort)

    @property
    def target(self) -> int | None:
        difficulty = self.attempt.difficulty
        return None if difficulty is None else target_number(difficulty, self.steps.value)

    @property
    def chance(self) -> int | None:
        """In percent."""
        return None if self.target is None else chance(self.target, self.bonus, self.dice)

    @property
    def likely(self) -> int:
        """The highest difficulty that succeeds at least half the time; below 1 if none does."""
        median = int(FACES * 0.5 ** (1 / self.dice)) + 1
        return beats(median + self.bonus, self.steps.value)


def target_number(difficulty: int, steps: int) -> int:
    return TARGET_A_STEP * max(0, difficulty - steps)


def chance(target: int, bonus: int, dice: int = 1) -> int:
    """In percent, that the best of the dice makes it. Only a sure thing is 100."""
    misses = max(0, min(FACES, target - bonus - 1)) if target else 0
    return min(round(100 - 100 * (misses / FACES) ** dice), 99 if misses else 100)


def beats(total: int, steps: int) -> int:
    """The highest difficulty that a roll meets; below 0 if it fails even the easiest."""
    return max(0, total) // TARGET_A_STEP + steps


def plan(sheet: Sheet, attempt: Attempt) -> Plan:
    task = find_task(sheet, attempt.task)
    stat = attempt.stat or usual_stat(sheet, task)
    if task.key.startswith("stat:"):
        task.name = f"{capital(stat)} task"
    counted, switches = modifiers_for(sheet, task, stat)
    offered = (*switches.own, *switches.situations, *switches.other_skills)
    switched = [modifier for modifier in offered if modifier.key in attempt.switches]
    typed = Modifier(
        "At the table", "all", False, 0, attempt.ease, attempt.assets, 0, attempt.bonus
    )
    counted = [*counted, *switched, typed]

    harmful = task.attack if task.attack and not task.attack.harmless else None
    damage_effort = attempt.damage_effort if harmful else 0
    owed = (task.ability and task.ability.owed_effort) or 0
    levels = attempt.effort + damage_effort + attempt.option_effort + owed
    free = attempt.free_effort + sum(m.free_effort for m in counted if levels or m.outright)
    effort = Total([Part("Effort", attempt.effort), Part("Free Effort", free)])
    effort = effort.within("Effort limit", high=MOST_EFFORT)
    prices = _prices(sheet, task, attempt, stat, levels, switched)
    points = costs.draw(sheet, prices, attempt.spare)

    used = {modifier.source for modifier in switched if modifier.when.startswith("used")}
    abilities = [a for a in sheet.abilities if a is task.ability or a.name in used]
    blocked = costs.why_unpayable(sheet, points) or _why_frozen(sheet, task, points)
    if task.companion:
        blocked = companions.why_not(task.companion, levels + free, prices)
    elif levels > sheet.effort.value:
        blocked = f"That is {levels} levels of Effort, and your limit is {sheet.effort.value}."
    elif not levels and (idle := next((m for m in switched if m.needs_effort), None)):
        blocked = f"{idle.source} takes at least one level of Effort."
    elif attempt.retry and not levels + free:
        blocked = "Trying again takes at least one level of Effort."
    return Plan(
        task=task,
        attempt=attempt,
        stat=stat,
        steps=Total((*easing.steps(counted, sheet.rules).parts, *effort.parts)),
        bonus=easing.die_bonus(counted),
        prices=prices,
        points=points,
        damage=_damage(harmful, switched, damage_effort) if harmful else None,
        levels=levels,
        blocked=blocked,
        empties=costs.emptied(sheet, points),
        spells=[ability for ability in abilities if ability.unprepared],
        actions=[ability.name for ability in abilities if ability.action == "Action"],
        used=sorted(used),
        dice=2 if roller(sheet, task).switch("roll-twice") else 1,
        sources={m.source for m in counted} | ({task.attack.source} if task.attack else set()),
    )


def setting_of(attempt: Attempt) -> Setting:
    return Setting(difficulty=attempt.difficulty, assets=attempt.assets, switches=attempt.switches)


def as_last_time(sheet: Sheet, attempt: Attempt) -> Setting | None:
    """Offered, never assumed: the foe or the light may have changed."""
    return sheet.play.settings.get(attempt.task) if setting_of(attempt) == Setting() else None


def _why_frozen(sheet: Sheet, task: Task, points: dict[str, int]) -> str:
    """A form that forbids spending still lets you spend on the form itself, to leave it."""
    frozen = points.keys() & {switch.pool for switch in sheet.switch("no-spending")}
    own = task.ability and any(id in sheet.play.states for id in task.ability.states)
    return f"You cannot spend {capital(min(frozen))} right now." if frozen and not own else ""


def _prices(
    sheet: Sheet, task: Task, attempt: Attempt, stat: str, levels: int, switched: list[Modifier]
) -> dict[str, Total]:
    owed: dict[str, list[Part]] = {stat: [Part("Initial cost", attempt.initial_cost)]}
    paying = {modifier.source: modifier.cost for modifier in switched if modifier.cost}
    if task.cost:
        paying[task.ability.name if task.ability else task.name] = task.cost
    for source, text in paying.items():
        cost = parse_cost(text)
        extra = attempt.extra_points if text is task.cost and cost.open_ended else 0
        pool = stat if stat in cost.pools or not cost.pools else cost.pools[0]
        owed.setdefault(pool, []).append(Part(source, cost.points + extra))
    return {
        pool: costs.price(sheet, pool, levels if pool == stat else 0, parts)
        for pool, parts in owed.items()
    }


def _damage(attack: Attack, switched: list[Modifier], effort: int) -> Total:
    extra = (Part(modifier.source, modifier.damage) for modifier in switched)
    boost = Part("Effort", effort * (2 if attack.area else 3))
    return Total((*attack.damage.parts, *extra, boost)).within("At least 0", low=0)

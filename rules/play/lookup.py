"""The task that a key names on a sheet, its stat, and all that bears on it."""

from dataclasses import dataclass, field, replace

from rules.build.choices import LONGEST_TYPED
from rules.content import effects as fx
from rules.errors import Refusal
from rules.numbers import NOTHING, Total
from rules.play import companions, costs, situations
from rules.sheet import attacks, easing
from rules.sheet.model import Ability, Attack, Companion, Modifier, Sheet, Track
from rules.words import capital

INTELLECT_TASKS = ("identifying", "using an unidentified device")


@dataclass(slots=True)
class Task:
    key: str
    name: str
    stats: tuple[str, ...]  # the usual ones, likeliest first
    skill: str = ""
    attack: Attack | None = None
    ability: Ability | None = None
    cost: str | None = None
    companion: Companion | None = None  # who acts, if not the character

    @property
    def needs_success(self) -> bool:
        """Whether its ability does nothing on a failed roll."""
        return bool(self.ability and getattr(self.ability.entry, "needs_roll", False))


@dataclass(slots=True)
class Switches:
    """What may count, if the player says so."""

    own: list[Modifier] = field(default_factory=list)
    situations: list[Modifier] = field(default_factory=list)
    other_skills: list[Modifier] = field(default_factory=list)


def find_task(sheet: Sheet, key: str) -> Task:
    kind, _, id = key.partition(":")
    if kind == "stat" and id in fx.STATS:
        return Task(key, f"{capital(id)} task", (id,))
    for skill in (*sheet.defenses, *sheet.skills) if kind == "skill" else ():
        if skill.id == id:
            return Task(key, skill.name, (skill.stat,), skill=id)
    if kind == "skill" and 0 < len(id) <= LONGEST_TYPED:  # untrained, but the GM may call for it
        stats: tuple[str, ...] = ("intellect",) if id in INTELLECT_TASKS else fx.STATS
        return Task(key, capital(id), stats, skill=id)
    for attack in sheet.attacks if kind == "attack" else ():
        if attack.id == id:
            source = next((a for a in sheet.abilities if a.name == attack.ability), None)
            ability = source if attack.cost else None
            return Task(key, attack.name, attack.stats, "", attack, ability, attack.cost)
    for ability in sheet.abilities if kind == "ability" else ():
        if ability.id == id:
            named = getattr(ability.entry, "rolled_with", None)
            stats = (named,) if named else ability.price.pools or ("intellect",)
            return Task(key, ability.name, stats, ability.name.lower(), None, ability, ability.cost)
    for companion in sheet.companions if kind in ("companion", "companion-attack") else ():
        if companion.id == id:
            strike = companions.attack(companion) if kind == "companion-attack" else None
            name = strike.name if strike else f"{companion.name}’s task"
            return Task(key, name, companions.STATS, attack=strike, companion=companion)
    raise Refusal("That is no longer on this sheet.")


def usual_stat(sheet: Sheet, task: Task) -> str:
    if task.attack:
        return attack_stat(sheet, task.attack)
    if len(task.stats) == 1:
        return task.stats[0]
    counted = {stat: modifiers_for(sheet, task, stat)[0] for stat in task.stats}
    steps = {stat: easing.steps(counted[stat], sheet.rules) for stat in task.stats}
    return _best_stat(sheet, steps, task.cost)


def attack_stat(sheet: Sheet, attack: Attack) -> str:
    """The one that its line on the sheet shows, and that its roll opens on."""
    return _best_stat(sheet, attack.steps_with, attack.cost)


def _best_stat(sheet: Sheet, steps: dict[str, Total], cost: str | None) -> str:
    """The most eased stat, and then the one with the cheapest Effort."""

    def drawbacks(stat: str) -> tuple[int, bool, int]:
        return -steps[stat].value, not sheet.pools[stat].current, costs.price(sheet, stat, 1).value

    # Whatever has a cost needs a Pool that can pay it.
    usable = [stat for stat in steps if sheet.pools[stat].current or not cost] or list(steps)
    return min(usable, key=drawbacks) if len(usable) > 1 else usable[0]


def roller(sheet: Sheet, task: Task) -> Sheet:
    """A companion rolls with none of the character's Effort, hurts or luck."""
    if not task.companion:
        return sheet
    return replace(sheet, effort=NOTHING, acts_as=Track.HALE, switches=[])


def modifiers_for(sheet: Sheet, task: Task, stat: str) -> tuple[list[Modifier], Switches]:
    """What counts by itself, and what is offered as a switch."""
    if task.companion:
        around = situations.for_attack(task.attack.tags) if task.attack else []
        return [], Switches(companions.modifications(task.companion), around)
    if task.attack:
        reaching = attacks.reaching(task.attack, stat, sheet.modifiers)
    else:
        names = easing.targets(task.skill, stat)
        reaching = [modifier for modifier in sheet.modifiers if easing.reaches(modifier, names)]
    # An ability's own "when used" effects are already paid for by using it.
    own_name = task.ability.name if task.ability else None
    paid = [m for m in reaching if m.when == "used" and m.source == own_name]
    switches = Switches(own=[m for m in reaching if m.when and m not in paid])
    if task.attack:
        switches.situations = situations.for_attack(task.attack.tags)
    elif task.skill == "speed defense":
        switches.situations = situations.for_defense()
    if not task.attack:
        # Only the player can say where a broad skill overlaps this one (ruling 19).
        named = {skill.id for skill in sheet.skills} - {task.skill}
        switches.other_skills = [
            m for m in sheet.modifiers if not m.on_attacks and m.target in named
        ]
    return [modifier for modifier in reaching if not modifier.when] + paid, switches

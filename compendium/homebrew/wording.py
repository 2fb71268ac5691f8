"""The editor's words for the fields of entries and effects."""

import re

from rules.content.effects import NUMBER_PATTERN, STATS
from rules.content.summary import RESTS, number_name
from rules.words import capital

KINDS = {
    "descriptor": "The adjective of a character's sentence: points, skills and a flaw or two.",
    "type": "The noun: Pools, starting gear and a list of abilities for each tier.",
    "focus": "The verb: an ability or a choice at each of six tiers.",
    "flavor": "Abilities that any type can trade for.",
    "ability": "One power or knack, for a focus, type or flavor to give.",
    "cypher": "A device with a single use.",
    "artifact": "A device that lasts until it is depleted.",
    "equipment": "A weapon, armor or other gear.",
    "creature": "A creature or NPC for your encounters.",
}

EFFECTS = {
    "stat": "Pool, Edge, Armor or the like",
    "skill": "Skill or inability",
    "roll": "Ease or hinder a task",
    "grant": "Give an ability",
    "note": "Trait, in words",
    "strike": "New attack",
    "attack": "Improve attacks",
    "practice": "Weapon practice",
    "gear": "Starting gear",
    "recovery": "Change recovery rolls",
    "restore": "Regain points, when a cypher is used",
    "companion": "Companion or follower",
    "promote": "Improve a companion",
    "offer": "Add abilities to the type's list",
    "rule": "Special rule",
    "choose": "Let the player choose…",
    "when": "Only in some situation…",
    "state": "Only while switched on…",
    "if": "Only if the character has…",
}

# By "Model.field" or, failing that, by "field". A hint follows the bar.
FIELDS = {
    "text": "Description",
    "Ability.text": "What it does|The words on its card.",
    "Focus.name": "Name|A verb, as in “Walks the Moon Road”.",
    "effects": "Effects|What the sheet should work out by itself.",
    "Focus.effects": "From the start|Such as the gear that the focus needs.",
    "FocusTier.effects": "Other effects",
    "FocusTier.gives": "Gains",
    "FocusTier.choice": "Chooses one of",
    "TypeTier.picks": "How many are picked",
    "TypeTier.abilities": "From these abilities",
    "Type.effects": "Effects|Edge, cypher limit, weapon practice and starting gear.",
    "Type.points": "Points to share among the Pools",
    "Type.pools": "Starting Pools",
    "Type.intrusions": "Player intrusions",
    "Focus.intrusions": "GM intrusions",
    "backgrounds": "Backgrounds|One a line.",
    "connections": "Connections to other characters|One a line. Four is usual.",
    "links": "Links to the first adventure|One a line.",
    "styles": "Play styles, for the builder's filter",
    "species": "It is a species",
    "cost": "Cost|“2 Might”, “3+ Intellect”, or empty if free.",
    "Ability.cost": "Cost|“2 Might”, or empty if free. About a point a tier is usual.",
    "Ability.action": "Takes|“Enabler” needs no action.",
    "repeat": "Can be taken",
    "Ability.stacks": "Counts again when another source gives it",
    "requires": "Builds on one of",
    "replaces": "Replaces",
    "grade": "Grade|Low suits tiers 1–2, mid 3–4, high 5–6.",
    "Equipment.cost": "Price in money|Such as “10 gp”.",
    "price": "Price category",
    "Equipment.damage": "Damage|Empty: 2, 4 or 6, by weight.",
    "Equipment.armor": "Armor|Empty: 1, 2 or 3, by weight.",
    "speed_cost": "Speed Effort cost|Empty: by weight.",
    "tags": "Tags|Between commas: bashing, bladed or ranged; then sword, bow, thrown…",
    "only": "Only against|A kind of damage, such as fire.",
    "Cypher.level": "Level|A number, or dice such as 1d6+2.",
    "Artifact.level": "Level|A number, or dice such as 1d6+2.",
    "form": "What it looks like",
    "table": "Random results|Each with the highest roll that gives it.",
    "groups": "Groups|Between commas: subtle, manifest, fantastic…",
    "duration": "Lasts|Such as “ten minutes” or “one hour”.",
    "depletion": "Depletion|“1 in 1d20”, “automatic” or “never”.",
    "Creature.group": "Kind",
    "modifications": "Modifications|Such as “Speed defense as level 4; stealth as level 5”.",
    "Creature.health": "Health|Empty: 3 × level.",
    "Creature.damage": "Damage|Empty: its level.",
    "Stat.stat": "What changes",
    "Stat.add": "By",
    "Stat.at_least": "Or raise it to at least",
    "Stat.set": "Or fix it at",
    "per_tier": "For each tier",
    "per_level": "For each level of the cypher or artifact",
    "per_effort": "More for each level of Effort put into its state",
    "Skill.skill": "Skill",
    "cap": "Highest rank from any source|0 bars training; 1 is trained.",
    "Skill.stacks": "Can combine with other training to make it specialized",
    "Roll.roll": "Task|A skill, a task in a few words, or all, defense, might, speed, intellect.",
    "ease": "Steps eased",
    "hinder": "Steps hindered",
    "asset": "Assets",
    "free_effort": "Free levels of Effort",
    "outright": "The free level needs no paid one beside it",
    "rolled": "In a cypher: picked at random when it is used",
    "bonus": "Added to the die",
    "practice": "Weapons|Between commas: light, medium, heavy, axe, all…",
    "Attack.attack": "Which attacks|Such as all, melee, unarmed or medium bladed.",
    "Attack.add": "Added damage",
    "Attack.rank": "Training",
    "farther": "Range steps added",
    "strike": "Name of the attack",
    "area": "Hits an area",
    "on_miss": "Damage on a miss",
    "Ability.difficulty": "Difficulty|If using it is always a roll against the same one.",
    "Ability.rolled_with": "Rolled with|If it always takes a roll. Its state starts on a success.",
    "deliberate": "Not for random characters",
    "ignores_armor": "Ignores Armor",
    "Strike.free": "Costs nothing, even if its ability does",
    "Recovery.recovery": "Change",
    "slot": "Which roll",
    "to": "New time|Such as “one action”.",
    "Recovery.pools": "Restores only",
    "Restore.restore": "Pool|With “any”, the player shares them.",
    "Grant.grant": "Kind",
    "Grant.id": "Gives",
    "Grant.among": "Or lets the player choose among",
    "Grant.group": "Or from a group|low, mid, high, or type for the type's own list.",
    "count": "How many",
    "optional": "The player may decline",
    "instead": "The player gives up another ability for it",
    "Gear.gear": "Kind",
    "Gear.name": "Name|Empty: the player picks.",
    "Gear.price": "Up to this price",
    "Companion.companion": "Short name|Other effects improve it by this name.",
    "follower": "Gains a level every two tiers",
    "tasks": "Tasks that it helps with",
    "promote": "Companion's short name",
    "Promote.at_least": "Level rises to",
    "Promote.add": "Levels added",
    "offer": "Abilities",
    "Offer.tier": "From tier",
    "Rule.pool": "Pool|Such as might, or luck.",
    "note": "Name",
    "Choose.choose": "Short name|Below, $ and this name stand for the answer, as in $pick.",
    "label": "The question|Such as “One physical skill”.",
    "Choose.among": "Among",
    "Choose.points": "Or points to share",
    "Choose.free": "The player may type another answer",
    "must_be": "The answer must be",
    "daily": "Chosen again each day",
    "options": "Or among named options",
    "Choose.then": "For each answer",
    "Branch.id": "Short name",
    "then": "Effects",
    "if": "Tests",
    "else": "Otherwise",
    "has": "Has the ability",
    "trained": "Is trained in",
    "Test.tier": "Is at least tier",
    "Test.level": "Device is at least level",
    "copy": "Has taken this at least so often",
    "when": "Situation|armored, unarmored, impaired, or your own words, such as “in darkness”.",
    "State.state": "Short name",
    "State.name": "Name of the switch",
    "State.group": "Group|Only one of a group is on at a time.",
    "repay": "Takes its Pool points back when it ends",
    "tiring": "Each repeat before a ten-hour rest takes 1 more level of Effort",
    "follows": "Is the aftermath of|Another state's short name. It is offered when that one ends.",
}

# These are folded away under “More”.
RARE = {
    *("Ability.repeat", "Ability.stacks", "Ability.requires", "Ability.replaces"),
    *(
        "Ability.categories",
        "Ability.difficulty",
        "Ability.rolled_with",
        "Equipment.cost",
        "Equipment.level",
        "Equipment.only",
    ),
    *(
        "Stat.at_least",
        "Stat.set",
        "Stat.per_tier",
        "Stat.per_level",
        "Stat.per_effort",
        "Stat.only",
    ),
    *("Skill.cap", "Skill.stacks", "Roll.free_effort", "Roll.bonus"),
    *(
        f"Attack.{name}"
        for name in ("hinder", "asset", "free_effort", "counts_as", "farther", "per_level")
    ),
    *(
        f"Strike.{name}"
        for name in ("weight", "pool", "free", "tags", "text", "per_level", "on_miss")
    ),
    *(f"Grant.{name}" for name in ("grant", "group", "count", "optional", "instead")),
    *(f"Gear.{name}" for name in ("optional", "tags", "range", "armor", "speed_cost", "text")),
    *(f"Companion.{name}" for name in ("companion", "count", "health", "armor", "damage", "tasks")),
    *(f"Promote.{name}" for name in ("health", "armor", "damage", "text")),
    *(f"Choose.{name}" for name in ("points", "free", "must_be", "daily", "options")),
    *(
        "State.state",
        "State.group",
        "State.repay",
        "State.tiring",
        "State.follows",
        "Branch.id",
        "Branch.cost",
    ),
    *("Test.level", "Test.copy", "FocusTier.effects"),
}

# What a list calls one of its members.
MEMBERS = {"options": "option", "intrusions": "intrusion", "table": "result"}

OPTIONS: dict[str, str] = {
    **{str(rest): time for rest, time in RESTS.items()},
    "npc": "NPC",
    "extra": "One more roll",
    "remove": "Lose a roll",
    "retime": "A faster roll",
    "restrict": "Rest restores only some Pools",
    "damage-track-relief": "Act as if higher on the damage track",
    "no-spending": "Cannot spend from a Pool",
    "spare-pool": "A Pool pays for any stat",
    "reroll-bonus": "Bonus to rerolls",
    "intrusion-range": "Highest die that brings an intrusion",
    "repay": "A cypher takes its Pool points back when it ends",
    "roll-twice": "Roll every task twice, and keep the better",
    "cheats-death": "Named in the warning before death",
    "stats": "Might, Speed and Intellect",
    "attack-classes": "Classes of attack",
    "attacks": "The character's attacks",
    "abilities": "The character's abilities",
    "companions": "The character's companions",
}
NUMBERS = (
    *(f"{family}.{stat}" for family in ("pool", "edge") for stat in STATS),
    *("armor", "recovery", "effort", "cyphers", "armor_practice", "armor_cost", "pool.luck"),
    *(f"{family}.{stat}" for family in ("effort_cost", "effort_fee", "weakness") for stat in STATS),
)
REPEATS = {"": "Once", "true": "Any number of times", "per-tier": "Once a tier"}
REPEATS |= {str(times): f"{times} times" for times in range(2, 7)}


def describe(model: str, field: str) -> tuple[str, str]:
    """A field's label and hint."""
    words = FIELDS.get(f"{model}.{field}") or FIELDS.get(field) or capital(field.replace("_", " "))
    label, _, hint = words.partition("|")
    return label, hint


def option_name(value: str) -> str:
    return capital(OPTIONS.get(value) or value.replace("-", " "))


def stats(current: str, picks: tuple[str, ...]) -> list[tuple[str, str]]:
    """The numbers on offer. Inside a choice, they include the Pool that the player picks."""
    picked = (f"{family}.{pick}" for pick in picks for family in ("pool", "edge"))
    known = [current] if re.fullmatch(NUMBER_PATTERN, current) else []
    return [(stat, _stat_name(stat)) for stat in dict.fromkeys((*picked, *NUMBERS, *known))]


def _stat_name(stat: str) -> str:
    family, _, pool = stat.partition(".")
    name = number_name(f"{family}.chosen" if pool.startswith("$") else stat)
    return capital(name + " Pool" * (family == "pool")) + f" ({pool})" * pool.startswith("$")

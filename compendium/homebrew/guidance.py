"""The reference document's advice on building a focus, in short, and abilities that follow it."""

from collections import defaultdict
from typing import NamedTuple

from rules.content.catalog import Catalog
from rules.content.entries import Ability, Entry, Grade
from rules.content.search import scores_in, words

GRADES: tuple[Grade, ...] = ("low", "low", "mid", "mid", "high", "high")
CHOICE_TIERS = (3, 6)
SUGGESTED = 6
FIGHT = "special attack, protection"

# For each tier: the advice, a bar, and the categories of ability that answer it.
CATEGORIES: dict[str, tuple[str, ...]] = {
    "Ally use": (
        "Followers, beasts or machines do the work.",
        "A level 2 follower, or sway over others that will lead to one.|companion, social",
        "Sway over the follower's kind. With no follower yet, give it now.|companion, control",
        f"A better or second follower, or something for the character.|companion, {FIGHT}",
        f"An attack or defense if there is none yet; else a level 4 follower.|{FIGHT}, companion",
        "Protection, a new way to call help, or a level 5 follower.|protection, companion",
        "The finest follower, a band of them, or a new kind of sway.|companion, control",
    ),
    "Basic": (
        "Training, assets and Pool points, with nothing uncanny.",
        "Training or an asset that fits the theme, or 5 to 6 Pool points.|task, meta",
        "Skills if tier 1 gave points, and points if it gave skills.|task, meta",
        "A down-to-earth talent, or else Edge or a defense.|information, task, protection",
        "More training or points. A defense, if there is none yet.|task, meta, protection",
        "Something that steps a little outside the routine.|task, meta",
        "More points or combat training, or a new but believable feat.|meta, attack skill",
    ),
    "Energy manipulation": (
        "Fire, frost or lightning, as both weapon and shield.",
        f"Harm or protection from the energy, perhaps with a small trick.|{FIGHT}",
        f"Protection if tier 1 attacks, and an attack if it protects.|{FIGHT}",
        f"A stronger attack, or else travel, cover or a fresh use.|{FIGHT}, movement",
        "The sort of ability that tier 3 left out.|movement, protection, environment",
        "Harm to several targets, or a use not seen so far.|special attack, environment",
        "A devastating attack, or a marvel such as a servant of energy.|special attack, companion",
    ),
    "Environment manipulation": (
        "Moving, making and reshaping the things around you.",
        "The simplest way to alter or foresee the surroundings.|environment, craft",
        f"That power turned to attack or defense, or a second use.|{FIGHT}, environment",
        f"A wider use of the power, or a fighting one.|environment, craft, {FIGHT}",
        f"Attack or defense: the one that tier 3 did not offer.|{FIGHT}",
        "The power at nearly its height.|environment, craft, movement",
        f"The power at its height, or the opposite of tier 4's fighting use.|environment, {FIGHT}",
    ),
    "Exploration": (
        "Finding out, finding the way and staying alive.",
        "A first way to scout, survive or learn things.|information, senses, task",
        "A second way, such as getting in or avoiding hazards.|senses, movement, task",
        f"Better exploring, or something for a fight.|information, senses, {FIGHT}",
        f"Attack or defense: the one that tier 3 did not offer.|{FIGHT}",
        "Relief from the hardships of a hostile place.|protection, movement, senses",
        f"The peak of exploring, or something for a fight.|information, senses, {FIGHT}",
    ),
    "Influence": (
        "People or machines do as you wish.",
        "A way to learn what gives you the upper hand.|information, social",
        "More pull, or pull of another sort.|social, control",
        f"Influence as a weapon or shield, or wider influence.|control, social, {FIGHT}",
        f"Attack or defense: the one that tier 3 did not offer.|{FIGHT}, control",
        "The influence at nearly its height, or in a new direction.|control, social, information",
        f"Influence at its height, or the opposite of tier 4's fighting use.|control, {FIGHT}",
    ),
    "Irregular": (
        "A broad theme that calls for a mixed bag of gifts.",
        "One gift of the theme that a beginner should have.|meta, task, transform",
        "An unrelated gift. A defense, if there is none yet.|protection, senses",
        "Another gift, or an attack if there is none yet.|special attack, transform",
        "Another gift, which need not follow from the rest.|movement, senses, meta",
        "A greater gift, which need not follow from the rest.|transform, movement, meta",
        f"Two crowning gifts that are quite unlike each other.|transform, information, {FIGHT}",
    ),
    "Movement expertise": (
        "Speed, agility or passing where others cannot.",
        "The way of moving, at its simplest.|movement",
        f"An attack or defense that comes of it, or a way to scout.|{FIGHT}",
        f"Moving farther or in a new way, or using it in a fight.|movement, {FIGHT}",
        "More advantage from moving, often as a defense.|movement, protection",
        "The movement at nearly its height, or an offshoot.|movement",
        f"Movement at its height, or the opposite of tier 4's fighting use.|movement, {FIGHT}",
    ),
    "Striker combat": (
        "Dealing the most damage, in one style or to one kind of foe.",
        "Extra damage in the chosen style.|attack skill, special attack",
        "A defense that comes of the style.|protection",
        "More damage, or a way to daze, disarm or hold a foe.|special attack, attack skill",
        "A sharper style, often as attack training.|attack skill",
        "A heavy blow, or a way to finish the chosen foe.|special attack",
        "Two different ways to deal enormous damage.|special attack, attack skill",
    ),
    "Support": (
        "Helping, guarding and healing others.",
        "Some aid, healing or protection, even if only for yourself.|support, cure, protection",
        "More of it, and for others if tier 1 was for yourself.|support, cure",
        f"More help for others, or something for the character.|support, cure, {FIGHT}",
        "A boon for an ally, or a way to take out a foe.|support, control",
        f"An attack or defense if there is none yet; else greater help.|support, {FIGHT}",
        f"The greatest help, beside another or a fighting ability.|support, cure, {FIGHT}",
    ),
    "Tank combat": (
        "Taking the blows that would fell anyone else.",
        "A first defense: Armor, or a protective form.|protection, transform",
        "Another way to avoid or heal harm, or more from the form.|protection, cure",
        f"More protection, or an attack.|{FIGHT}",
        "Harder still to hurt, often as defense training.|protection",
        "A way to shrug off dire conditions, even death.|protection, cure",
        f"The strongest defense, beside another or a great attack.|{FIGHT}",
    ),
}


class Advice(NamedTuple):
    grade: Grade
    choice: bool
    text: str
    abilities: list[Ability]


def advice(focus: Entry, category: str, catalog: Catalog, used: set[str]) -> list[Advice]:
    """For each tier. Abilities that share words with the focus come first, then proven ones."""
    _, *tiers = CATEGORIES.get(category, ("",) * 7)
    theme: dict[str, float] = defaultdict(float)
    for word in [word for word in words(f"{focus.name} {focus.text}") if len(word) > 3][:20]:
        hits = scores_in(catalog, word)
        for key, score in hits.items():
            theme[key] += score / len(hits)  # a rare word says more
    found = []
    for tier, (grade, line) in enumerate(zip(GRADES, tiers, strict=True), 1):
        text, _, wanted = line.partition("|")
        fitting = (
            ability
            for ability in catalog.all(Ability)
            if ability.grade == grade and ability.id not in used
            if set(wanted.split(", ")).intersection(ability.categories)
            if not ability.requires or used.intersection(ability.requires)
        )
        ranked = sorted(fitting, key=lambda a: (-theme[a.key], -_uses(a, tier, catalog)))
        found.append(Advice(grade, tier in CHOICE_TIERS, text, ranked[:SUGGESTED]))
    return found


def _uses(ability: Ability, tier: int, catalog: Catalog) -> int:
    granters = catalog.built_in.granters.get(ability.key, ())
    return sum(entry.kind == "focus" and at == tier for entry, at in granters)

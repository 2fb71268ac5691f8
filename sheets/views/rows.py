"""The lines of the sheet's lists. Each holds all that is drawn of it, so its HTML can be kept."""

from msgspec import Struct

from rules.play import lookup, openings
from rules.play.state import Item
from rules.sheet.model import Ability, Attack, Sheet, Skill
from rules.words import capital, listing, plural, rank_name

Pairs = tuple[tuple[str, object], ...]


class TaskRow(Struct, frozen=True):
    key: str
    stat: str
    name: str
    detail: str
    steps: int
    damage: str = ""


class AbilityRow(Struct, frozen=True):
    id: str
    name: str
    copies: int
    picks: str
    cost: str | None
    text: str
    detail: str
    passive: bool
    verb: str  # on its button, if it has one
    roll: openings.Opening | None  # if the button opens the roll panel
    strikes: Pairs  # ids and names
    switches: Pairs  # ids of states that are off, and what to call each


class ItemRow(Struct, frozen=True):
    id: str
    name: str
    kind: str
    quantity: int
    figures: str
    text: str
    depletion: str
    depleted: bool
    in_use: bool
    unidentified: bool


class Rows:
    def __init__(self, sheet: Sheet, plays: bool) -> None:
        self.attacks = [_attack(sheet, attack) for attack in sheet.attacks]
        self.defenses = list(map(_skill, sheet.defenses))
        self.skills = list(map(_skill, sheet.skills))
        abilities = [_ability(sheet, ability, plays) for ability in sheet.abilities]
        self.abilities = sorted(abilities, key=lambda row: row.passive)
        self.cyphers = [_item(sheet, item) for item in sheet.cyphers]
        self.artifacts = [_item(sheet, item) for item in sheet.artifacts]
        self.gear = [_item(sheet, item) for item in sheet.gear]


def _joined(*words: str | None, by: str = " · ") -> str:
    return by.join(filter(None, words))


def _attack(sheet: Sheet, attack: Attack) -> TaskRow:
    stat = lookup.attack_stat(sheet, attack)
    area, armor = "area" if attack.area else "", "ignores Armor" if attack.ignores_armor else ""
    return TaskRow(
        key=f"attack:{attack.id}",
        stat=stat,
        name=attack.name,
        detail=capital(_joined(attack.weight, attack.range, attack.cost, area, armor)),
        steps=attack.steps_with[stat].value,
        damage="–" if attack.harmless else str(attack.damage.value),
    )


def _skill(skill: Skill) -> TaskRow:
    if skill.rank:
        why = rank_name(skill.rank)
    elif skill.trained:
        why = "training and inability cancel out"
    else:
        why = listing(dict.fromkeys(part.source for part in skill.steps.parts))
    detail = capital(_joined(why, *skill.notes, by="; "))
    return TaskRow(f"skill:{skill.id}", skill.stat, skill.name, detail, skill.steps.value)


def _ability(sheet: Sheet, ability: Ability, plays: bool) -> AbilityRow:
    roll, owed = openings.roll_for(sheet, ability) if plays else None, ability.owed_effort
    verb = "Use" if roll or ability.cost or ability.states else ""
    strikes = [a for a in sheet.attacks if a.ability == ability.name] if ability.cost else []
    off = [toggle for toggle in sheet.toggles if toggle.ability == ability.id and not toggle.on]
    return AbilityRow(
        id=ability.id,
        name=ability.name,
        copies=ability.copies,
        picks=", ".join(ability.picks),
        cost=ability.cost,
        text=ability.text,
        detail=_joined(
            ability.action,
            "not prepared" if ability.unprepared else "",
            f"now takes {plural(owed, 'level')} of Effort" if owed else "",
            ability.source,
        ),
        passive=ability.passive,
        verb="Cast" if ability.unprepared else verb,
        roll=roll,
        strikes=tuple([(strike.id, strike.name) for strike in strikes]),
        switches=tuple(
            [(t.id, t.name if len(ability.states) > 1 else "without paying") for t in off]
        ),
    )


def _item(sheet: Sheet, item: Item) -> ItemRow:
    return ItemRow(
        id=item.id,
        name=item.name,
        kind=item.kind,
        quantity=item.quantity,
        figures=_joined(*item.figures_with(sheet.armor_cost.value if item.in_use else None)),
        text=item.text,
        depletion=item.depletion,
        depleted=item.depleted,
        in_use=item.in_use,
        unidentified=item.unidentified,
    )

"""The numbers that weapons and armor would have on one character."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.build import arms
from rules.build.slots import Option
from rules.content.catalog import Catalog
from rules.content.entries import Ability, Equipment
from rules.house_rules import CORE
from rules.play.state import Item
from rules.sheet.model import Sheet
from rules.words import eased, slug
from sheets.loading import derive_stored
from sheets.writes import dump


class Fit(NamedTuple):
    figures: list[str]
    warning: str = ""


def best_first(weapons: list[Option], sheet: Sheet, catalog: Catalog) -> list[Option]:
    """Those practiced with; among them, those that an ability is for; then the table's genres."""
    practice, genres = tuple(sheet.practice), sheet.rules.active_packs - {CORE}
    abilities = (held.entry for held in sheet.abilities if isinstance(held.entry, Ability))
    wants = [arms.called_for(catalog, ability) for ability in abilities]

    def merit(option: Option) -> tuple[bool, int, bool]:
        if not isinstance(option.entry, Equipment):
            return True, 0, True
        tags = arms.tags_of(option.entry)
        used_by = sum(arms.matches(tags, selectors) for selectors in wants)
        return arms.matches(tags, practice), used_by, option.entry.offered_by(genres)

    return sorted(weapons, key=merit, reverse=True)


def try_on(options: Iterable[Option], sheet: Sheet, catalog: Catalog) -> dict[str, Fit]:
    """By each option's value. Whatever is neither a weapon nor armor is left out."""
    entries = [option.entry for option in options if isinstance(option.entry, Equipment)]
    tried = [entry for entry in entries if entry.category in ("weapon", "armor")]
    if not tried or not sheet.type:
        return {}
    build = dump(sheet.build)
    stowed = {
        i.id: i.model_copy(update={"in_use": False}) for i in sheet.items if i.kind == "armor"
    }

    def holding(items: dict[str, Item]) -> Sheet:
        play = sheet.play.model_copy(update={"items": sheet.play.items | items})
        return derive_stored(catalog, build, play, sheet.rules)

    # Without their effects, or each would count toward all the others.
    items = {
        entry.id: Item.of(entry, entry.key).model_copy(update={"effects": ()}) for entry in tried
    }
    weapons = {item.id: item for item in items.values() if item.kind == "weapon"}
    attacks = {attack.id: attack for attack in holding(weapons).attacks}
    suits = {item.armor_cost: item for item in items.values() if item.kind == "armor"}
    paid = {
        cost: holding(stowed | {suit.id: suit}).armor_cost.value for cost, suit in suits.items()
    }

    fits = {}
    for entry in tried:
        item, steps, warning, armor_cost = items[entry.id], "", "", None
        if item.kind == "armor":
            armor_cost = paid[item.armor_cost]
        else:
            attack = attacks[slug(item.name)]
            item = item.model_copy(update={"damage": attack.damage.value})
            steps = eased(attack.steps.value)
            warning = next((own.source for own in attack.own if own.ease < 0), "")
        figures = (*item.figures_with(armor_cost), steps, entry.price, entry.cost)
        fits[entry.id] = Fit([figure for figure in figures if figure], warning)
    return fits

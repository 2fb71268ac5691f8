"""Gaining abilities, cantrips, mutations and power shifts."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from rules.build import choices
from rules.build.facts import Gain, Origin, Past
from rules.build.slots import Option, Slot, menu
from rules.build.walk import Walk
from rules.content import effects as fx
from rules.content.catalog import references
from rules.content.entries import KINDS, Ability, Entry, Mutation
from rules.words import capital, listing, plural

UNLIMITED = 99
DEEPEST = 24  # homebrew can make abilities that grant each other


def grant(walk: Walk, effect: fx.Grant, origin: Origin) -> None:
    origin = replace(origin, preset=effect.preset)
    if effect.id:
        if entry := walk.catalog.find(effect.grant, effect.id):
            gain(walk, entry, origin.under(effect.id))
        else:
            walk.notices.append(f"{origin.source} names “{effect.id}”, which is not installed.")
        return
    noun = f"{effect.group} {effect.grant}".strip().replace("-", " ")
    slot = entry_slot(
        walk,
        walk.slot_id(origin, effect.grant, effect.group),
        f"Choose {plural(effect.count, noun, noun.replace('ability', 'abilitie') + 's')}",
        origin,
        effect.grant,
        lambda: effect.among or _group(walk, effect, origin),
    )
    slot.count, slot.need = effect.count, "optional" if effect.optional else "required"
    if effect.instead:
        give_up(walk, f"{slot.id}-for", "Ability to give up", origin, walk.gains, needed=True)
    gain_chosen(walk, slot, origin)


def _group(walk: Walk, effect: fx.Grant, origin: Origin) -> list[str]:
    if effect.group == "type":
        type_ = walk.chosen_entry("type")
        listed = references(type_) if type_ else ()
        return [key.partition(":")[2] for key, tier in listed if tier <= origin.tier]
    return [
        entry.id
        for entry in walk.catalog.all(KINDS[effect.grant])
        if (entry.offered_by(walk.packs) or not isinstance(entry, Ability) or not effect.group)
        and effect.group in ("", entry.group if isinstance(entry, Mutation) else _grade(entry))
    ]


def _grade(entry: Entry) -> str | None:
    return entry.grade if isinstance(entry, Ability) else None


def entry_slot(
    walk: Walk, id: str, label: str, origin: Origin, kind: str, ids: Callable[[], Iterable[str]]
) -> Slot:
    past = walk.past()
    on_offer: dict[str, None] = {}

    def values() -> dict[str, None]:
        if not on_offer:
            on_offer.update(dict.fromkeys(ids()))
        return on_offer

    def option(value: str) -> Option | None:
        entry = walk.catalog.find(kind, value) if value in values() else None
        return gain_option(walk, past, entry, origin) if entry else None

    return Slot(id, label, origin.step, values, option, form="cards", topic=kind)


def gain_option(walk: Walk, past: Past, entry: Entry, origin: Origin) -> Option:
    option = walk.entry_option(entry)
    copies = past.copies(entry)
    option.most = _most(entry, copies, origin.tier)
    if _counts_again(entry, copies, origin) and all(
        copy.tier < origin.tier or copy.via != "focus" for copy in copies
    ):
        option.most = max(option.most, 1)
    if option.most < 1:
        option.blocked, option.most = f"You already have it, from {copies[0].source}", 1
    elif isinstance(entry, Ability):
        option.blocked = choices.dead_end(walk, past, entry)
        if entry.requires and not any(map(past.has, entry.requires)):
            found = (walk.catalog.get(Ability, id) for id in entry.requires)
            lacking = f"builds on {listing((a.name for a in found if a), 'or')}, which you lack"
            if walk.rules.prerequisites:
                option.blocked = capital(lacking)
            else:
                option.warning = lacking
    return option


def _most(entry: Entry, copies: list[Gain], tier: int) -> int:
    repeat = entry.repeat if isinstance(entry, Ability) else entry.kind == "power-shift"
    if repeat == "per-tier":
        return 1 - sum(copy.tier == tier for copy in copies)
    return (UNLIMITED if repeat is True else int(repeat) or 1) - len(copies)


def _counts_again(entry: Entry, copies: list[Gain], origin: Origin) -> bool:
    """One focus may grant an ability twice (ruling 15), and plain bonuses add up across sources."""
    if not isinstance(entry, Ability):
        return False
    if origin.via == "focus" and all(copy.via == "focus" for copy in copies):
        return True
    return entry.stacks and (origin.via != "type" or all(copy.via != "type" for copy in copies))


def gain_chosen(walk: Walk, slot: Slot, origin: Origin) -> list[tuple[Option, Origin]]:
    copies = choices.each_copy(slot, walk.ask(slot, origin))
    chosen = [
        (o, replace(origin, path=path, source=o.source or origin.source)) for o, path in copies
    ]
    for option, here in chosen:
        if option.entry:
            gain(walk, option.entry, here)
    return chosen


def gain(walk: Walk, entry: Entry, origin: Origin) -> None:
    copies = [gained for gained in walk.gains if gained.entry is entry]
    again = _counts_again(entry, copies, origin)
    if (_most(entry, copies, origin.tier) < 1 and not again) or origin.path.count("/") > DEEPEST:
        return
    if isinstance(entry, Ability):
        for gained in walk.gains:
            if gained.entry.id in entry.replaces:
                walk.forget_effects(gained.path)
    gained = Gain(entry, origin.path, origin.source, origin.via, origin.tier)
    walk.gains.append(gained)
    inner = replace(
        origin,
        source=entry.name,
        gain=gained,
        cost=entry.priced,
        bindings=(),
        nth=len(copies) + 1,
    )
    walk.apply(entry.effects, inner)


def give_up(
    walk: Walk, id: str, label: str, origin: Origin, gains: Iterable[Gain], needed: bool = False
) -> Gain | None:
    """Asks which of these abilities to lose, and drops it."""
    owned = {gain.entry.id: gain for gain in gains if isinstance(gain.entry, Ability)}
    slot = menu(id, label, origin.step, (Option(id, g.entry.name) for id, g in owned.items()))
    slot.need, slot.topic = "required" if needed else "optional", "loss"
    for option in walk.ask(slot, origin):
        walk.forget(owned[option.value].path)
        return owned[option.value]
    return None

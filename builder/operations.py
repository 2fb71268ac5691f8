"""What the builder's pages can do to a character."""

from typing import Annotated

from django.urls import reverse
from pydantic import Field

from builder.layout import is_loss
from rules.build import answers, chooser
from rules.build.record import TOP_TIER, Build, advances_for
from rules.build.slots import Option, Slot
from rules.content.entries import Role
from rules.errors import Refusal
from rules.house_rules import HouseRules
from rules.play import experience
from rules.words import slug
from sheets import access
from sheets.forms import Operations
from sheets.models import Event
from sheets.operations.homebrew import update_homebrew
from sheets.operations.keeping import bin, undo_event
from sheets.pages import Goto
from sheets.writes import Seat, dump
from srd_data.access import packs_to_choose

Text = Annotated[str, Field(max_length=400)]
build: Operations[Seat] = Operations()
build(undo_event)
build(bin)
build(update_homebrew)


def _slot(seat: Seat, id: str) -> Slot:
    slot = seat.sheet.slots.get(id)
    if slot is None or slot.daily:
        raise Refusal("That choice is no longer open. Another one has changed it.")
    return slot


def _set_rules(seat: Seat, rules: HouseRules) -> None:
    if seat.character.party:
        raise Refusal("The party's GM sets the genre and rules.")
    seat.rules, seat.character.rules = rules, dump(rules)


def _bring_in(seat: Seat, pack: str) -> None:
    if not seat.character.party and pack not in seat.rules.active_packs:
        _set_rules(seat, seat.rules.model_copy(update={"packs": (*seat.rules.packs, pack)}))


def _master(seat: Seat, asked: Slot, option: Option) -> None:
    """A focus that gives a weapon and asks which weapon to master most likely means that one."""
    giver = asked.id.partition("/")[0]
    for slot in seat.sheet.slots.values() if asked.topic == "weapon" else ():
        if slot.topic == "weapons" and slot.open and slot.id.startswith(f"{giver}/"):
            answers.pick(seat.build.answers, slot, slug(option.name))


@build
def pick(seat: Seat, slot: str, value: Text, allowed: bool = False) -> str:
    asked = _slot(seat, slot)
    option = answers.pick(seat.build.answers, asked, value, seat.build.allowed if allowed else None)
    _master(seat, asked, option)
    entry = option.entry
    if entry and entry.kind in ("descriptor", "type", "focus", "flavor"):
        if entry.key in seat.rules.banned or (option.warning and seat.character.party):
            raise Refusal(f"{entry.name} is {option.warning}.")
        if not entry.offered_by(seat.rules.active_packs):
            _bring_in(seat, entry.pack)
    verb = "Put a point in" if asked.form == "points" else "Gave up" if is_loss(asked) else "Chose"
    return f"{verb} {option.name}"


@build
def write_in(seat: Seat, slot: str, text: Text = "", kind: str = "") -> str:
    asked = _slot(seat, slot)
    if not text and asked.form in ("text", "lines"):
        seat.build.answers.pop(slot, None)
        return f"Cleared the {asked.label.lower()}"
    if not text:
        raise Refusal("Type something first.")
    option = answers.pick(seat.build.answers, asked, answers.typed_value(asked, text, kind))
    _master(seat, asked, option)
    return f"{asked.label}: {option.name}"


@build
def unpick(seat: Seat, slot: str, value: Text) -> str:
    asked = _slot(seat, slot)
    answers.unpick(seat.build.answers, asked, value)
    names = (o.name for o in (*asked.chosen, *asked.rejected) if o.value == value)
    return f"Took back {next(names, 'a choice')}"


@build
def set_points(seat: Seat, slot: str, value: str, points: int = 0) -> str:
    asked = _slot(seat, slot)
    shared = {option.value: asked.times(option.value) for option in asked.chosen}
    answers.share_points(seat.build.answers, asked, shared | {value: points})
    return f"Put {points} in {value.title()}"


@build
def allow(seat: Seat, waiver: str) -> str:
    problem = next((p for p in seat.sheet.problems if p.waiver == waiver), None)
    if problem is None:
        raise Refusal("That is no longer a problem.")
    seat.build.allowed.append(waiver)
    return f"Allowed by the GM: {problem.text}"


def _fellows(seat: Seat) -> list[Build]:
    party = seat.character.party
    others = access.members(party).exclude(id=seat.character.id) if party else ()
    return [Build.model_validate_json(other.build) for other in others]


@build
def choose_for_me(seat: Seat, step: str = "", slot: str = "") -> str:
    """Fills what is open on a page or in a slot. If nothing is, it chooses all of it afresh."""

    def wanted(asked: Slot) -> bool:
        return asked.id == slot if slot else asked.step == step

    slots = [asked for asked in seat.sheet.slots.values() if wanted(asked)]
    if not any(asked.open for asked in slots):
        for asked in slots:
            if asked.need != "optional" and asked.topic != "step":
                seat.build.answers.pop(asked.id, None)
    chooser.fill(seat.catalog, seat.build, seat.rules, seat.write.rng, wanted, _fellows(seat))
    return "Chose for you"


@build
def finish(seat: Seat, for_me: bool = False) -> Goto:
    if for_me:
        chooser.fill(seat.catalog, seat.build, seat.rules, seat.write.rng, unlike=_fellows(seat))
    if problems := seat.derive().problems:
        more = f" And {len(problems) - 1} more, listed under Review." if len(problems) > 1 else ""
        raise Refusal(f"Not finished yet. {problems[0].text}{more}")
    if not seat.character.finished:
        seat.write.undoable = False
    seat.character.finished = True
    seat.say("Finished building")
    return Goto(seat.character.get_absolute_url())


@build
def take_role(seat: Seat, role: str) -> Goto:
    entry = seat.catalog.get(Role, role)
    if entry is None:
        raise Refusal("There is no such role.")
    _bring_in(seat, entry.pack)
    chosen = {
        "type": [entry.type],
        "flavor": [entry.flavor] if entry.flavor else [],
        "focus": [entry.foci[0]],
        "tier-1.type-abilities": sorted(entry.abilities),
    }
    seat.build.answers.update(chosen)
    for slot in seat.derive().slots.values():
        for option in slot.rejected if slot.id in chosen else ():
            answers.unpick(seat.build.answers, slot, option.value)
    seat.say(f"Started from the role {entry.name}")
    step = "pools" if seat.build.answer("descriptor") else "descriptor"
    return Goto(reverse("step", args=[seat.character.id, step]))


@build
def set_rules(seat: Seat, rules: HouseRules) -> str:
    usable = packs_to_choose(seat.write.actor, seat.catalog)
    known = tuple(pack for pack in usable if pack in rules.packs)
    kept = {"packs": known, "banned": (), "preselected": seat.rules.preselected}
    _set_rules(seat, rules.model_copy(update=kept))
    return "Changed the rules"


@build
def set_tier(seat: Seat, tier: Annotated[int, Field(ge=1, le=TOP_TIER)]) -> str:
    if seat.character.party:
        raise Refusal("The party's GM sets the starting tier. After that, advance with XP.")
    if tier != seat.build.tier:
        seat.build.advances = advances_for(tier)
    return f"Set the tier to {tier}"


@build
def buy_step(seat: Seat, step: str) -> str:
    seat.kind = Event.Kind.PLAY
    return experience.buy_step(seat.sheet, step)

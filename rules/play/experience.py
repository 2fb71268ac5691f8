"""Earning and spending XP, and character arcs."""

from typing import Literal

from rules.build import answers
from rules.build.advancement import STEP_XP
from rules.build.record import Addition
from rules.content import effects as fx
from rules.content.entries import Ability, Cantrip
from rules.errors import Refusal
from rules.play.state import ArcProgress
from rules.sheet.model import Sheet
from rules.words import listing

MOST_XP = 1_000_000
SPELL_XP, CANTRIPS_XP, ARC_XP = 3, 2, 1
Benefit = Literal["intrusion", "refusal", "short-term", "long-term"]
BENEFITS: dict[Benefit, tuple[int, str]] = {
    "intrusion": (1, "a player intrusion"),
    "refusal": (1, "refusing a GM intrusion"),
    "short-term": (2, "a short- or medium-term benefit"),
    "long-term": (3, "a long-term benefit"),
}
ArcPart = Literal["opening", "step", "success", "failure", "resolution"]
ARC_PARTS: dict[ArcPart, tuple[int, str]] = {
    "opening": (0, "Opening"),
    "step": (2, "A step"),
    "success": (4, "Climax, won"),
    "failure": (2, "Climax, lost"),
    "resolution": (1, "Resolution"),
}
# To learn a spell of this grade: the lowest tier, and the grade that must be known first.
SPELL_LADDER = {"mid": (3, "low"), "high": (5, "mid")}


def award(sheet: Sheet, xp: int) -> None:
    sheet.play.xp = min(MOST_XP, sheet.play.xp + xp)


def spend(sheet: Sheet, xp: int) -> None:
    if xp > sheet.play.xp:
        raise Refusal(f"That takes {xp} XP, and {sheet.name} has {sheet.play.xp}.")
    sheet.play.xp -= xp


def buy_benefit(sheet: Sheet, benefit: Benefit, note: str) -> str:
    xp, name = BENEFITS[benefit]
    spend(sheet, xp)
    return f"Spent {xp} XP on {name}" + (f": {note}" if note else "")


def buy_step(sheet: Sheet, step: str) -> str:
    spend(sheet, STEP_XP)
    option = answers.buy_step(sheet.build, sheet.rules, sheet.effort.value, step)
    raised = f", and reached tier {sheet.build.tier}" if sheet.build.tier > sheet.tier else ""
    return f"Spent {STEP_XP} XP on {option.name}{raised}"


def learn_spell(sheet: Sheet, id: str, ability: Ability, kind: Literal["spell", "psionic"]) -> str:
    if not (sheet.rules.spells if kind == "spell" else sheet.rules.psionics):
        raise Refusal(f"This table does not sell a {kind} for XP. It is a house rule.")
    _must_be_new(sheet, ability)
    if ability.grade in SPELL_LADDER:
        tier, lower = SPELL_LADDER[ability.grade]
        known = {getattr(a.entry, "grade", None) for a in sheet.abilities if a.via == kind}
        if sheet.tier < tier or lower not in known:
            raise Refusal(f"{ability.name} needs tier {tier}, and a {lower}-tier {kind} first.")
    spend(sheet, SPELL_XP)
    grant = fx.Grant(grant="ability", id=ability.id)
    answers.add(sheet.build, id, Addition(label=f"Learned {kind}", kind=kind, effects=(grant,)))
    return f"Spent {SPELL_XP} XP to learn {ability.name}"


def learn_cantrips(sheet: Sheet, id: str, cantrips: list[Cantrip]) -> str:
    if not sheet.rules.cantrips:
        raise Refusal("This table does not sell cantrips for XP. It is a house rule.")
    if len({cantrip.id for cantrip in cantrips}) != 2:
        raise Refusal("Choose two different cantrips.")
    for cantrip in cantrips:
        _must_be_new(sheet, cantrip)
    spend(sheet, CANTRIPS_XP)
    grants = tuple(fx.Grant(grant="cantrip", id=cantrip.id) for cantrip in cantrips)
    answers.add(sheet.build, id, Addition(label="Cantrips", kind="cantrip", effects=grants))
    return f"Spent {CANTRIPS_XP} XP to learn {listing(cantrip.name for cantrip in cantrips)}"


def _must_be_new(sheet: Sheet, ability: Ability) -> None:
    if any(owned.entry is ability for owned in sheet.abilities):
        raise Refusal(f"You already have {ability.name}.")


def begin_arc(sheet: Sheet, id: str, arc: ArcProgress) -> str:
    xp = ARC_XP if sheet.arcs else 0
    spend(sheet, xp)
    sheet.play.arcs[id] = arc
    return f"Began the arc {arc.name}" + (f" for {xp} XP" if xp else "")


def arc_parts_left(arc: ArcProgress) -> list[ArcPart]:
    if "resolution" in arc.reached:
        return []
    if {"success", "failure"} & set(arc.reached):
        return ["resolution"]
    return (
        ["step", "success", "failure"] if arc.reached else ["opening", "step", "success", "failure"]
    )


def find_arc(sheet: Sheet, id: str) -> ArcProgress:
    if id not in sheet.arcs:
        raise Refusal("That arc is no longer on this sheet.")
    return sheet.play.arcs.setdefault(id, sheet.arcs[id])


def reach(sheet: Sheet, id: str, part: ArcPart) -> str:
    arc = find_arc(sheet, id)
    xp, name = ARC_PARTS[part]
    if part not in arc_parts_left(arc):
        raise Refusal(f"{name} does not come next in {arc.name}.")
    arc.reached.append(part)
    award(sheet, xp)
    return f"{arc.name}: {name.lower()}" + (f", +{xp} XP" if xp else "")

"""What is looked up: abilities, companions, gear and story."""

from rules.content.catalog import Catalog
from rules.content.entries import Arc
from rules.play.experience import ARC_PARTS
from rules.play.state import ArcProgress, Item
from rules.sheet.model import Ability, Companion, Sheet
from sheets.pdf.fields import Form
from sheets.pdf.front import Data, counted, joined


def back(sheet: Sheet, form: Form, catalog: Catalog) -> Data:
    # What takes an action or points comes first: it is what a player hunts for on their turn.
    abilities = sorted(sheet.abilities, key=lambda a: (not _is_used(a), a.name.lower()))
    notes = sheet.play.notes
    return {
        "abilities": [_ability(ability) for ability in abilities],
        "more-abilities": form.box("lines", "New abilities", "new abilities"),
        "shifts": [_ability(shift) for shift in sheet.shifts],
        "companions": [_companion(companion, form) for companion in sheet.companions],
        "artifacts": [_artifact(artifact, form) for artifact in sheet.artifacts],
        "gear": [_gear(item) for item in sheet.gear],
        "currency": sheet.currency,
        "money": form.box("number", "Money", "money", value=sheet.money or ""),
        "more-gear": form.lines("New gear", 3),
        "story": [{"name": label, "text": text} for label, text in sheet.story.items()],
        "arcs": [_arc(id, arc, form, catalog) for id, arc in sheet.arcs.items()],
        "problems": [problem.text for problem in sheet.problems],
        "notes": "\n\n".join(filter(None, (notes.text, *notes.others))),
        "more-notes": form.box("lines", "Notes", "notes", "more"),
    }


def _is_used(ability: Ability) -> bool:
    return bool(ability.cost) or ability.action not in ("", "Enabler")


def _ability(ability: Ability) -> Data:
    return {
        "name": ability.name + (f" ×{ability.copies}" if ability.copies > 1 else ""),
        "cost": ability.cost or "",
        "stat": next(iter(ability.price.pools), ""),
        "used": _is_used(ability),
        "action": ability.action,
        "text": ability.text,
        "picks": ", ".join(ability.picks),
        "about": joined(ability.action, ability.unprepared and "not prepared", ability.source),
    }


def _companion(companion: Companion, form: Form) -> Data:
    hurt = companion.current if companion.current < companion.health else ""
    return {
        "name": companion.name,
        "figures": joined(
            f"Level {companion.level.value}",
            f"damage {companion.damage}",
            companion.armor and f"Armor {companion.armor}",
            companion.tasks and f"good at {', '.join(companion.tasks).lower()}",
        ),
        "text": companion.text,
        "health": str(companion.health),
        "field": form.box(
            "number", f"Health of {companion.name}", "companion", companion.id, value=hurt
        ),
    }


def _artifact(artifact: Item, form: Form) -> Data:
    label = f"{artifact.name} is depleted"
    return {
        "name": counted(artifact),
        "level": str(artifact.level or "?"),
        "text": artifact.text,
        "about": f"Depletion: {artifact.depletion}" if artifact.depletion else "",
        "depleted": artifact.depleted,
        "field": form.tick(label, "artifact", artifact.id, on=artifact.depleted),
    }


def _gear(item: Item) -> Data:
    is_armor = item.kind == "armor"
    about = joined(
        item.weight and f"{item.weight} {item.kind}",
        is_armor and f"Armor {item.armor_rating}",
        item.level and f"level {item.level}",
        not item.in_use and ("not worn" if is_armor else "put away"),
    )
    return {"name": counted(item), "text": ". ".join(filter(None, (about, item.text)))}


def _arc(id: str, arc: ArcProgress, form: Form, catalog: Catalog) -> Data:
    entry = catalog.get(Arc, arc.entry)
    parts = []
    for part, (xp, name) in ARC_PARTS.items():
        reached = arc.reached.count(part)
        boxes = max(reached + 1, len(entry.steps) if entry else 3) if part == "step" else 1
        ticks = [
            form.tick(f"{arc.name}: {name.lower()}", "arc", id, part, n, on=n < reached)
            for n in range(min(boxes, 12))
        ]
        parts.append({"name": name + (f", {xp} XP" if xp else ""), "fields": ticks})
    return {"name": arc.name, "text": arc.goal or (entry.text if entry else ""), "parts": parts}

"""A sheet with a field wherever a character would have a figure."""

from rules.build.advancement import MOST_EFFORT
from rules.content.effects import STATS
from rules.content.summary import RESTS
from sheets.pdf import front
from sheets.pdf.fields import Form, Kind
from sheets.pdf.front import Data

NOTHING = (
    *("extra-pools", "in-effect", "attacks", "skills", "cyphers", "abilities", "shifts"),
    *("companions", "artifacts", "gear", "story", "arcs", "problems"),
)


def blank(form: Form) -> Data:
    def gap(label: str, kind: Kind = "number") -> Data:
        return {"field": form.box(kind, label, label)}

    def stat(id: str, name: str) -> Data:
        return {
            "id": id,
            "name": name,
            "field": form.box("number", f"Current {name}", "pool", id),
            "maximum": gap(f"{name} maximum"),
            "edge": gap(f"{name} Edge"),
            "prices": [gap(f"Cost of {name} Effort {n + 1}") for n in range(MOST_EFFORT)],
            "defense": gap(f"{name} defense", "line"),
        }

    return {
        **{key: [] for key in NOTHING},
        **dict.fromkeys(("notes", "practice", "currency"), ""),
        "name": gap("Name", "line"),
        "sentence": [gap(word, "line") for word in ("Descriptor", "Type", "Focus")],
        "tier": gap("Tier"),
        "effort": gap("Effort"),
        "armor": gap("Armor"),
        "xp": form.box("number", "XP", "xp"),
        "pools": [stat(id, id.title()) for id in STATS],
        "recovery": gap("Recovery bonus"),
        "recoveries": front.recoveries(form, [(time, False) for time in RESTS.values()]),
        "track": front.track(form),
        "cypher-limit": gap("Cypher limit"),
        "slots": front.slots(form, 6),
        "steps": front.steps(form, []),
        "more-attacks": form.lines("Attack", 6),
        "more-skills": form.lines("Skill", 14),
        "conditions": form.box("lines", "Conditions and effects", "notes", "conditions"),
        "jottings": form.box("lines", "Notes in play", "notes", "play"),
        "more-abilities": form.box("lines", "Abilities", "abilities"),
        "money": form.box("number", "Money", "money"),
        "more-gear": form.lines("Gear", 11),
        "more-story": form.lines("Story", 6),
        "more-notes": form.box("lines", "Notes", "notes", "more"),
    }

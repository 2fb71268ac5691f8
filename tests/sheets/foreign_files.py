"""Characters as other tools write them, made up for these tests."""

import json

from sheets.formats import imports
from tests.helpers import catalog


def read(content):
    if isinstance(content, dict):
        content = json.dumps(content)
    [character] = imports.read(content.encode() if isinstance(content, str) else content, catalog())
    return character


def totals(sheet):
    rows = (*sheet.defenses, *sheet.skills)
    return {
        "words": (sheet.name, *sheet.words, sheet.tier),
        "pools": {id: (p.current, p.maximum.value, p.edge.value) for id, p in sheet.pools.items()},
        "numbers": [
            total.value
            for total in (sheet.effort, sheet.armor, sheet.armor_cost, sheet.cypher_limit)
        ],
        "recovery": (sheet.recovery_bonus.value, [roll.used for roll in sheet.recoveries]),
        "state": (sheet.track, sheet.play.xp, sheet.money),
        "skills": {s.id: (max(s.rank, -1), s.steps.value) for s in rows if s.rank or s.steps.value},
        "attacks": {a.id: (a.damage.value, a.steps.value) for a in sheet.attacks},
        "abilities": {ability.name for ability in sheet.abilities},
        "shifts": {shift.name: shift.copies for shift in sheet.shifts},
        "things": sorted((item.name, item.level or 0, item.quantity) for item in sheet.items),
    }


def item(kind, name, description="", more=None, **basic):
    system = {"description": description, "basic": basic, **(more or {})}
    return {"name": name, "type": kind, "system": system}


def actor(*items, **system):
    """Oona, tier 2. With no items given, she has a full sheet of them."""
    return {
        "name": "Oona Vell",
        "type": "pc",
        "_stats": {"systemId": "cyphersystem"},
        "system": {
            "basic": {
                "descriptor": "Swift",
                "type": "Scout (Explorer)",
                "focus": "Herds Comets",
                "additionalSentence": "with Stealth Flavor",
                "tier": "2",
                "effort": 2,
                "xp": 9,
                "advancement": {"stats": True, "edge": False},
            },
            "pools": {
                "might": {"value": 7, "max": 12, "edge": 1},
                "speed": {"value": "19", "max": "19", "edge": 2},
                "intellect": {"value": 11, "max": 11, "edge": 0},
            },
            "combat": {"recoveries": {"roll": "1d6 + 4", "oneAction": True, "tenHours": False}},
            "equipment": {"cypherLimit": "3"},
            "settings": {"equipment": {"currency": {"quantity1": 40}}},
            **system,
        },
        "items": list(items)
        or [
            item("skill", "Star charts", rating="Specialized"),
            item("skill", "Speed defense", rating="Trained"),
            item("skill", "Haggling", rating="Inability"),
            item("ability", "Danger Sense", cost="1", pool="Speed"),
            item("ability", "Comet Call", "<p>One comes.</p>", cost="3+", pool="Intellect"),
            item("attack", "Crook", type="medium weapon", damage=5, skillRating="Trained"),
            item("armor", "Star coat", type="light armor", rating=1, cost=1),
            item("cypher", "Stim", level=3),
            item("equipment", "Chalk", quantity=4, level=None),
        ],
    }


def old_actor():
    """The same Oona, as the system wrote her before its version 2."""

    def old(kind, name, **data):
        return {"name": name, "type": kind, "data": data}

    now = actor()["system"]
    return {
        "name": "Oona Vell",
        "type": "PC",
        "data": {
            "basic": {**now["basic"], "advancement": None, "cypherLimit": 3},
            "advancement": {"advStats": True, "advEdge": False},
            "pools": {
                "might": {"value": 7, "max": 12},
                "speed": {"value": 19, "max": 19},
                "intellect": {"value": 11, "max": 11},
                "mightEdge": 1,
                "speedEdge": 2,
                "intellectEdge": 0,
            },
            "recoveries": {"recoveryRoll": "1d6+4", "oneAction": True},
            "damage": {"damageTrack": "Hale"},
            "settings": {"currency": {"howMany": 1, "name": "Shins", "quantity": 40}},
        },
        "items": [
            old("skill", "Star charts", skillLevel="Specialized"),
            old("skill", "Speed defense", skillLevel="Trained"),
            old("skill", "Haggling", skillLevel="Inability"),
            old("teen Skill", "Algebra", skillLevel="Trained"),
            old("ability", "Danger Sense", costPoints=1, costPool="Speed"),
            old("ability", "Comet Call", costPoints="3+", costPool="Intellect"),
            old("attack", "Crook", attackType="medium weapon", damage=5, modifiedBy=1),
            old("armor", "Star coat", armorType="light armor", armorValue=1, speedCost=1),
            old("cypher", "Stim", level=3),
            old("equipment", "Chalk", quantity=4),
        ],
    }


TEXT = """\
Pell Marrow is a Sharp-Eyed Speaker who Keeps Very Many Bees with a Skills and
Knowledge Flavor in a Fantasy world
--------------------------------------------------------------------------------

Might:     ______ Pool:  9 Edge: 0 Defense: Practiced
Speed:     __8___ Pool: 13 Edge: 1 Defense: Trained
Intellect: ______ Pool: 17 Edge: 2 Defense: Practiced
Initiative: Practiced

Effort: 2
Armor: 2
Experience Points: 5
        Alt Experience Points: 0

Recovery Roll: 1d6+2
\tRested > 1 Action > 10 Minutes > 1 Hour > 10 Hours

Damage Track:
\tHale > Impaired > Debilitated


Special Abilities
-----------------

Enthrall
\tCosts 1 Intellect point
\tThey listen.

Hive song
\tCosts 2+ Intellect points
\tEvery bee within a long distance comes to you and settles on your coat,
\twhere it stays until dusk.
\t
\tThey do not sting. Action.


Skills
------

Climbing and swimming (Trained)

Telling one sort of honey from another by its color, its smell, or the way it
runs off a spoon (Specialized)
\tA lifetime's work.

Initiative (Trained)

Light weapons (Practiced)

Heavy weapons (Inability)


Attacks
-------

Smoker
\tA light might attack eased by one step doing 3 damage.

Sling staff
\tA medium speed attack hindered by two steps doing 4 damage at long distance.

Cyphers
-------
Limit: 3

Stim (Level 4, Subtle)
\tA jolt.

Royal Jelly (Aged) (Level 7, Manifest)
\tTastes of summer.


Equipment
---------
Money: 1,250

- Wicker suit (Medium Armor)
- Smoker
- Rope

Advancements
------------
Tier: 2

[x] Increase Capabilities
[ ] Move Toward Perfections
[X] Extra Effort
[ ] Skill Training
[ ] Other


Notes
-----
Owes the miller.
"""

"""A Foundry VTT actor of the `cyphersystem` system, in its present shape or the one before 2.0."""

from typing import Any

from pydantic import AliasChoices, AliasPath, BaseModel, ConfigDict, Field

from rules.errors import Refusal
from sheets.formats.foreign import refuse_2026
from sheets.forms import validated

SYSTEM = "cyphersystem"
MOST_ITEMS = 1_000
STEPS = {"stats": "pools", "effort": "effort", "edge": "edge", "skill": "skill", "other": "other"}
TRACK = {"hale": 0, "hurt": 0, "impaired": 1, "debilitated": 2, "dead": 3}
OTHER_ACTORS = ("npc", "companion", "community", "vehicle", "marker", "token")


def at(default: Any, *paths: str) -> Any:
    """A field found at the first of these paths that the file has: present shape, then old."""
    choices = AliasChoices(*(AliasPath(*path.split(".")) for path in paths))
    return Field(default, validation_alias=choices)


class Loose(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, str_strip_whitespace=True)


class Pool(Loose):
    value: int | None = None
    max: int | None = None
    edge: int | None = None


class Pools(Loose):
    might: Pool = Pool()
    speed: Pool = Pool()
    intellect: Pool = Pool()
    additional: Pool = Pool()
    might_edge: int = at(0, "mightEdge")
    speed_edge: int = at(0, "speedEdge")
    intellect_edge: int = at(0, "intellectEdge")


class System(Loose):
    descriptor: str = at("", "basic.descriptor")
    type: str = at("", "basic.type")
    focus: str = at("", "basic.focus")
    additional_sentence: str = at("", "basic.additionalSentence")
    tier: int = at(1, "basic.tier")
    effort: int = at(1, "basic.effort")
    xp: int = at(0, "basic.xp")
    other_xp: int = at(0, "basic.altXp")
    advancement: dict[str, bool] = at({}, "basic.advancement", "advancement")
    pools: Pools = Pools()
    has_extra_pool: bool = at(
        False, "settings.general.additionalPool.active", "additionalPool.active"
    )
    extra_pool: str = at(
        "", "settings.general.additionalPool.label", "additionalPool.additionalPoolName"
    )
    recovery: str = at("1d6+1", "combat.recoveries.roll", "recoveries.recoveryRoll")
    recoveries: dict[str, bool | str] = at({}, "combat.recoveries", "recoveries")
    action_recoveries: int = at(1, "settings.combat.numberOneActionRecoveries")
    short_recoveries: int = at(1, "settings.combat.numberTenMinuteRecoveries")
    track: str = at("Hale", "combat.damageTrack.state", "damage.damageTrack")
    stress: int = at(0, "combat.stress.quantity")
    stress_levels: int = at(0, "combat.stress.levels")
    armor: int = at(0, "combat.armor.ratingTotal", "armor.armorValueTotal")
    cypher_limit: int = at(2, "equipment.cypherLimit", "basic.cypherLimit")
    currency: dict[str, str | bool] = at({}, "settings.equipment.currency", "settings.currency")
    notes: str = at("", "notes", "basic.notes")
    description: str = at("", "description", "basic.description")
    gm_notes: str = at("", "gmNotes", "basic.gmNotes")


class Thing(Loose):
    """Any item. Each type uses a few of these fields."""

    name: str = "Unnamed"
    type: str = at("", "itemType")
    description: str = ""
    archived: bool = False
    form: str = at("Mask", "settings.general.unmaskedForm")
    rating: str = at("", "basic.rating", "skillLevel", "armorValue")
    initiative: bool = at(False, "settings.general.initiative", "isInitiative")
    cost: str = at("", "basic.cost", "costPoints", "speedCost")
    pool: str = at("", "basic.pool", "costPool", "lastingDamagePool")
    sort: str = at("", "attackType", "armorType", "damageType")
    damage: int = at(0, "basic.damage", "damage", "lastingDamageAmount")
    modifier: str = at("eased", "basic.modifier", "modified")
    steps: int = at(0, "basic.steps", "modifiedBy")
    attack_rating: str = at("Practiced", "basic.skillRating", "skillRating")
    range: str = at("", "basic.range", "range")
    notes: str = at("", "basic.notes", "notes", "basic.effect", "lastingDamageEffect")
    active: bool = at(True, "active", "armorActive")
    level: str = at("", "basic.level", "level")
    quantity: int = at(1, "basic.quantity", "quantity")
    identified: bool = at(True, "basic.identified", "identified")
    unidentified_name: str = at("", "settings.general.nameUnidentified")
    depletion: str = at("", "basic.depletion", "depletion")
    shifts: int = at(1, "basic.shifts", "powerShiftValue")
    roll_pool: str = at("", "settings.rollButton.pool", "rollButtonStat")
    roll_assets: int = at(0, "settings.rollButton.assets")
    roll_modifier: str = at("eased", "settings.rollButton.stepModifier")
    roll_steps: int = at(0, "settings.rollButton.additionalSteps")


class Actor(Loose):
    name: str = ""
    system: System = at(System(), "system", "data")
    items: list[Any] = Field([], max_length=MOST_ITEMS)
    # Foundry has room for one extra Pool. Our own export keeps any others here.
    more_pools: dict[str, Pool] = at({}, "flags.effortless.pools")


def is_actor(document: dict[str, Any]) -> bool:
    return "type" in document and not document.keys().isdisjoint(("system", "data", "items"))


def parse(document: dict[str, Any]) -> tuple[Actor, list[Thing]]:
    _check_game(document)
    actor = validated(Actor, _filled(document))
    return actor, [_thing(item) for item in actor.items]


def _check_game(document: dict[str, Any]) -> None:
    system, kind = document.get("system") or document.get("data") or {}, str(document["type"])[:40]
    game = _dig(document, "_stats", "systemId") or _dig(document, "flags", "exportSource", "system")
    ours = game == SYSTEM or any(_dig(system, key) for key in ("basic", "pools"))
    if _dig(system, "combat", "wounds") and ours:
        raise refuse_2026("it tracks wounds")
    if _dig(system, "stats", "might") and _dig(system, "wounds"):
        raise refuse_2026("it tracks wounds")
    if game and game != SYSTEM and not _dig(system, "pools", "might"):
        raise Refusal(f"This Foundry file is for another game ({str(game)[:40]}), not Cypher.")
    if ours and kind.lower() != "pc":
        what = "an actor" if kind.lower() in OTHER_ACTORS else "an item"
        raise Refusal(f"This Foundry file is {what} of the type “{kind}”, not a player character.")
    if not ours and (system or kind.lower() != "pc"):
        raise Refusal("This Foundry file is for another game: it has no Cypher Pools.")


def _dig(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _filled(value: Any) -> Any:
    """Foundry writes an empty field as null or as empty text. Both mean its default."""
    if isinstance(value, dict):
        return {key: _filled(one) for key, one in value.items() if one not in (None, "")}
    return value


def _thing(item: Any) -> Thing:
    if not isinstance(item, dict):
        raise Refusal(
            "This actor names its items but does not hold them. In Foundry, import it into a "
            "world, then choose Export Data."
        )
    item = _filled(item)
    inner = item.get("system") or item.get("data") or {}
    name = item.get("name", "Unnamed")
    if not isinstance(inner, dict):
        raise Refusal(f"The item “{str(name)[:60]}” is damaged.")
    fields = inner | {"name": name, "itemType": item.get("type", "")}
    # A cypher's `basic.type` is a pair of numbers, and everything else's is a word.
    if isinstance(sort := _dig(inner, "basic", "type"), str):
        fields["attackType"] = sort
    try:
        return validated(Thing, fields)
    except Refusal as refusal:
        hidden = str(_dig(inner, "basic", "identified") or inner.get("identified")) != "True"
        shown = "An item" if hidden and item.get("type") in ("cypher", "artifact") else name
        raise Refusal(f"{str(shown)[:60]}: {refusal}") from refusal

"""Our own character file. docs/formats.md describes it."""

import json
from base64 import b64encode
from collections.abc import Iterable
from typing import Any

from pydantic import Base64Bytes, BaseModel

from rules.build.record import Build
from rules.build.story import LONGEST_NAME
from rules.content.catalog import Catalog
from rules.errors import Refusal
from rules.house_rules import HouseRules
from rules.numbers import Total
from rules.play.costs import effort_costs
from rules.play.state import PlayState
from rules.sheet.derive import derive
from rules.sheet.model import Sheet
from rules.sheet.skills import attack_training
from sheets import portraits
from sheets.formats import limits
from sheets.formats.portable import Portable
from sheets.forms import validated

FORMAT = 1
OF_ONE_TABLE = {"roll", "used"}  # the last roll stays at the table where it was made


class CharacterFile(BaseModel):
    name: str = ""
    build: Build
    play: PlayState = PlayState()
    rules: HouseRules = HouseRules()
    portrait: Base64Bytes | None = None


def write(characters: Iterable[Portable]) -> bytes:
    lines = (json.dumps(document(one), ensure_ascii=False) + "\n" for one in characters)
    return "".join(lines).encode()


def document(character: Portable) -> dict[str, Any]:
    play = character.play.model_dump(mode="json", exclude_defaults=True, exclude=OF_ONE_TABLE)
    build = character.build.model_dump(mode="json", exclude_defaults=True)
    portrait = {"portrait": b64encode(character.portrait).decode()} if character.portrait else {}
    return {
        "format": FORMAT,
        "name": character.sheet.name,
        "build": {"edition": character.build.edition, **build},
        "play": play,
        "rules": character.rules.model_dump(mode="json", exclude_defaults=True),
        **portrait,
        "sheet": sheet_document(character.sheet),
    }


def read(document: dict[str, Any], catalog: Catalog) -> Portable:
    version = str(document.get("format"))[:20].removesuffix(".0")
    if version.replace(".", "", 1).isdecimal() and float(version) > FORMAT:
        raise Refusal("This file is from a newer version of Effortless. Update, then try again.")
    document = limits.storable({key: document[key] for key in document.keys() - {"sheet"}})
    if version != str(FORMAT) or not isinstance(document.get("build"), dict):
        raise Refusal(
            f"This is not an Effortless character file: one has format {FORMAT} and a build."
        )
    if (edition := str(document["build"].get("edition", "2019"))[:20]) != "2019":
        raise Refusal(
            f"This character is from the {edition} edition. Effortless plays the 2019 rules."
        )
    file = validated(CharacterFile, document)
    file.play.roll = None
    report = []
    if file.name.strip() and file.name.strip() != (file.build.name or "Unnamed").strip():
        report.append(f"The file gives two names. “{file.name}” was kept, not “{file.build.name}”.")
        file.build.answers["name"] = [" ".join(file.name.split())]
    portrait = portraits.reencode(file.portrait) if file.portrait else None
    return checked(Portable(file.build, file.play, file.rules, catalog, portrait, report))


def checked(character: Portable) -> Portable:
    """Refuses a character that could not be stored, loaded again and shown."""
    build, play = character.build, character.play
    if len(build.model_dump_json()) + len(play.model_dump_json()) > limits.LARGEST_CHARACTER:
        raise Refusal(f"One character takes at most {limits.LARGEST_CHARACTER // limits.MB} MB.")
    validated(CharacterFile, {"build": build.model_dump(), "play": play.model_dump()})
    if len(build.name) > LONGEST_NAME:
        raise Refusal(f"A name takes at most {LONGEST_NAME} characters.")
    if any(id != item.id for id, item in play.items.items()):
        raise Refusal("Each item in the file must be listed under its own id.")
    holders = (build.additions.values(), play.items.values(), play.conditions.values())
    limits.check_effects(effect for group in holders for one in group for effect in one.effects)
    try:
        # Not `character.sheet`, which is kept: a PDF's fields may yet change the character.
        sheet = derive(character.catalog, build, play, character.rules)
        sheet_document(sheet)
    except (ArithmeticError, LookupError, ValueError) as error:
        raise Refusal("The rules cannot work out this character. The file is damaged.") from error
    totals = (sheet.cypher_limit, *(pool.maximum for pool in sheet.pools.values()))
    if any(total.value > limits.LARGEST_NUMBER for total in totals):
        raise Refusal(f"A Pool or a cypher limit goes up to {limits.LARGEST_NUMBER}.")
    return character


def _number(total: Total) -> dict[str, Any]:
    return {"value": total.value, "parts": [part._asdict() for part in total.parts]}


def sheet_document(sheet: Sheet) -> dict[str, Any]:
    ranks = {skill.name: skill.rank for skill in (*sheet.defenses, *sheet.skills) if skill.trained}
    ranks |= attack_training(sheet.modifiers, sheet.rules)
    descriptor, type_, focus = sheet.words
    return {
        "descriptors": [entry.name for entry in sheet.descriptors]
        or [descriptor] * bool(descriptor),
        "type": type_,
        "flavor": sheet.flavor.name if sheet.flavor else None,
        "focus": focus,
        "tier": sheet.tier,
        "effort": _number(sheet.effort),
        "armor": _number(sheet.armor),
        "cypher_limit": _number(sheet.cypher_limit),
        "recovery_bonus": _number(sheet.recovery_bonus),
        "pools": {pool.id: _number(pool.maximum) for pool in sheet.pools.values()},
        "edge": {pool.id: _number(pool.edge) for pool in sheet.stats},
        "effort_costs": {pool.id: effort_costs(sheet, pool.id) for pool in sheet.stats},
        "skills": [{"name": name, "rank": max(rank, -1)} for name, rank in ranks.items()],
        "abilities": [{"name": a.name, "source": a.source} for a in sheet.abilities],
        "cyphers": [{"name": cypher.name, "level": cypher.level} for cypher in sheet.cyphers],
        "problems": [problem.text for problem in sheet.problems],
    }

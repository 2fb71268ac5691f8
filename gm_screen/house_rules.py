"""A party's genres, optional rules, bans and preselected abilities."""

from gm_screen.registry import gm, party_of
from rules.content.entries import KINDS, Ability
from rules.errors import Refusal
from rules.house_rules import HouseRules
from sheets import access
from sheets.loading import party_catalog, sheet_of
from sheets.writes import Write, dump
from srd_data.access import packs_to_choose

MOST_LISTED = 500
BANNABLE = ("descriptor", "type", "focus", "flavor", "ability", "cypher", "equipment")


def _store_rules(write: Write, said: str, **changes: object) -> None:
    party = party_of(write)
    party.rules = dump(party.house_rules.model_copy(update=changes))
    write.refresh_members()
    write.say(said, secret=True)


@gm
def set_rules(write: Write, rules: HouseRules) -> None:
    known = packs_to_choose(write.actor, party_catalog(party_of(write)))
    changes = dict(rules) | {"packs": tuple(pack for pack in rules.packs if pack in known)}
    del changes["banned"], changes["preselected"]
    before = party_of(write).house_rules
    if differences := before.differences(before.model_copy(update=changes)):
        _store_rules(write, "; ".join(differences), **changes)


def _toggled(listed: tuple[str, ...], value: str) -> tuple[str, ...]:
    if value in listed:
        return tuple(other for other in listed if other != value)
    if len(listed) >= MOST_LISTED:
        raise Refusal(f"The list holds at most {MOST_LISTED} entries.")
    return (*listed, value)


@gm
def ban(write: Write, entry: str) -> None:
    rules = party_of(write).house_rules
    kind, _, id = entry.partition(":")
    found = party_catalog(party_of(write)).get(KINDS[kind], id) if kind in BANNABLE else None
    if found is None and entry not in rules.banned:
        raise Refusal("That is not in the catalog.")
    said = f"{'Allowed' if entry in rules.banned else 'Banned'} {found.name if found else id}"
    _store_rules(write, said, banned=_toggled(rules.banned, entry))


@gm
def preselect(write: Write, ability: str) -> None:
    rules = party_of(write).house_rules
    found = party_catalog(party_of(write)).get(Ability, ability)
    if found is None and ability not in rules.preselected:
        raise Refusal("That is not in the catalog.")
    if ability in rules.preselected:
        _keep_preselected(write, ability)
    now = "no longer preselected" if ability in rules.preselected else "preselected"
    said = f"{found.name if found else ability} is {now}"
    _store_rules(write, said, preselected=_toggled(rules.preselected, ability))


def _keep_preselected(write: Write, ability: str) -> None:
    """Whoever was given it keeps it, as a pick of their own."""
    for character in access.members(party_of(write)):
        for owned in sheet_of(character).abilities:
            if owned.id == ability and owned.via == "type":
                answers = write.seat(character.id).build.answers
                picks = answers.setdefault(f"tier-{owned.tier}.type-abilities", [])
                picks[:] = sorted({*picks, ability})

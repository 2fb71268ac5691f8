"""Characters and visitors for tests."""

import re
from functools import cache
from random import Random
from urllib.parse import urlencode

from django.http import QueryDict
from django.test import Client

from accounts.devices import COOKIE, hashed
from accounts.models import Device, Person, new_token
from parties.models import Party
from rules.build import answers
from rules.build.record import Addition, Build, advances_for
from rules.content.catalog import Catalog
from rules.generate import generate
from rules.house_rules import HouseRules
from rules.play import damage, openings, tasks, using
from rules.play.state import Item, PlayState
from rules.sheet.derive import derive
from sheets.forms import parse
from sheets.loading import sheet_of
from sheets.models import Character
from sheets.writes import dump, writing
from srd_data.reader import read_packs


@cache
def catalog():
    return Catalog(*read_packs())


def build_of(descriptor="", type="", focus="", tier=1, answers=None, effects=()):
    """Only what is named is chosen. `effects` come as one hand-made addition."""
    blanks = {"descriptor": descriptor, "type": type, "focus": focus}
    chosen = {slot: [id] for slot, id in blanks.items() if id} | (answers or {})
    additions = {"test": Addition(label="Test", effects=effects)} if effects else {}
    return Build(answers=chosen, advances=advances_for(tier), additions=additions)


def sheet_with(*effects, play=None, rules=None, **build):
    return derive(
        catalog(),
        build_of(effects=effects, **build),
        PlayState.model_validate(play or {}),
        HouseRules(**rules or {}),
    )


def plain(*effects, might=10, speed=10, intellect=10, **more):
    """No type or focus: three Pools, Effort 1, Edge 0, practiced with every weapon."""
    pools = {"might": might, "speed": speed, "intellect": intellect}
    basics = [{"stat": f"pool.{stat}", "add": points} for stat, points in pools.items()]
    return sheet_with(*basics, {"practice": ["all"]}, *effects, **more)


def again(sheet):
    """The sheet after an operation has changed its build or play state."""
    return derive(catalog(), sheet.build, sheet.play, sheet.rules)


def switched(sheet, state, on=True):
    """The sheet after a state has begun or ended, with all that follows from that."""
    using.switch(sheet, state, on)
    damage.settle(sheet, again(sheet))
    return again(sheet)


def has(*abilities):
    return [{"grant": "ability", "id": id} for id in abilities]


def random_build(seed=0, tier=1, *given, packs=()):
    rules = HouseRules(packs=packs, start_tier=tier)
    entries = [catalog().find(*key.split(":")) for key in given]
    return generate(catalog(), rules, Random(seed), *entries), rules


def ray():
    """The reference document's Warrior: Pools 17/13/8, Edge 1/1/0."""
    picks = "tier-1.type-abilities"
    return build_of(
        "strong",
        "warrior",
        "masters-weaponry",
        answers={
            "name": ["Ray"],
            "start/pool": ["might"] * 3 + ["speed"] * 3,
            "type.warrior/edge": ["might"],
            "type.warrior/weapon": ["combat-knife", "heavy-handgun"],
            "start/cypher": ["stim", "detonation"],
            picks: ["combat-prowess", "improved-edge", "physical-skills", "trained-without-armor"],
            f"{picks}/combat-prowess/a": ["melee"],
            f"{picks}/improved-edge/e": ["speed"],
            f"{picks}/physical-skills/s": ["running", "swimming"],
            "focus.masters-weaponry/tier-1/weapon-master/w": ["combat-knife"],
        },
    )


def named(name):
    build = ray()
    build.answers["name"] = [name]
    return build


class Visitor(Client):
    """A browser that already has a guest's cookie."""

    def __init__(self):
        super().__init__(headers={"host": "localhost"})
        self.person, token = Person.objects.create_user(new_token()), new_token()
        Device.objects.create(token_hash=hashed(token), person=self.person)
        self.cookies[COOKIE] = token

    def request(self, **request):
        """Pages come without their stylesheet, whose words would answer a search for any text."""
        response = super().request(**request)
        if not response.streaming and response.get("Content-Type", "").startswith("text/html"):
            response.content = re.sub(rb"(?s)<style>:root.*?</style>", b"", response.content)
        return response

    def character(self, build=None, party=None, rules=None, **play):
        with writing(self.person, party_id=party and party.id) as write:
            state = PlayState.model_validate(play)
            seat = write.create(build or ray(), state, rules or HouseRules(), "Made")
            seat.character.finished = True
        return seat.character

    def party(self, **rules):
        party = Party.objects.create(name="The Lantern Company", rules=dump(HouseRules(**rules)))
        party.gms.add(self.person)
        return party

    def do(self, subject, op, status=200, **fields):
        """Posts an operation to a character, party or address, as htmx would."""
        url = subject if isinstance(subject, str) else subject.get_absolute_url()
        response = self.post(url, {"op": op, **fields}, headers={"hx-request": "true"})
        assert status in (None, response.status_code), response.text[:600]
        return response


def now(character):
    """The stored character's sheet."""
    return sheet_of(Character.objects.get(id=character.id))


def slot_from(sheet, source):
    """The first slot of this source that still has room."""
    return next(s for s in sheet.slots.values() if s.source == source and s.left)


def answer(sheet, source, *values):
    """Answers a slot, named by its id or its source, through the same checks as the builder."""
    id = source if source in sheet.slots else slot_from(sheet, source).id
    for value in values:
        slot = sheet.slots[id]
        answers.pick(sheet.play.daily if slot.daily else sheet.build.answers, slot, value)
        sheet = again(sheet)
    return sheet


def rank(sheet, name):
    return next((s.rank for s in sheet.defenses + sheet.skills if s.id == name), 0)


def attack(sheet, id):
    return next(attack for attack in sheet.attacks if attack.id == id)


def owned(sheet):
    return {ability.id for ability in sheet.abilities}


def maximums(sheet):
    return tuple(pool.maximum.value for pool in sheet.stats)


def currents(sheet):
    return tuple(pool.current for pool in sheet.stats)


def edges(sheet):
    return tuple(pool.edge.value for pool in sheet.stats)


def carrying(*things):
    """A play state with typed things such as "medium bladed", or catalog keys."""
    made = (
        Item.of(catalog().find(*kind.split(":")), str(n), 3)
        if ":" in kind
        else Item.typed(str(n), kind, kind)
        for n, kind in enumerate(things)
    )
    return {"items": {item.id: item for item in made}}


def page(visitor, subject, **query):
    return visitor.get(subject.get_absolute_url(), query).text


def only(things):
    (one,) = things
    return one


def planned(sheet, task):
    """With every switch of the character's own on."""
    switches = [modifier.key for modifier in sheet.modifiers]
    return tasks.plan(sheet, tasks.Attempt(task=task, switches=switches))


def opening(sheet, ability):
    """What the roll panel reads from the address that an ability's button leads to."""
    return parse(tasks.Attempt, QueryDict(urlencode(openings.roll_for(sheet, ability).query)))

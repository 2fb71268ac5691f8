"""Every form, given generated nonsense: never a 500, and a refusal saves nothing."""

from random import Random

import pytest
from django.urls import reverse
from pydantic import BaseModel

from builder.operations import build
from gm_screen.joining import entering
from gm_screen.registry import gm as gm_operations
from gm_screen.table import PANELS as GM_PANELS
from parties.models import Party
from sheets.formats.exports import FORMATS
from sheets.models import Character, Event
from sheets.operations.registry import own, play
from sheets.views.panels import PANELS
from tests.helpers import Visitor, now, random_build

TRIES = 4
NONSENSE = (
    *("", " ", "0", "1", "2", "3", "-1", "20", "999", "9" * 30, "1e9", "1.5", "NaN", "٣", "on"),
    *(
        "x" * 121,
        "long " * 3000,
        "\0",
        "a\0b",
        "\u202e\U0001f409",
        "a\r\nSet-Cookie: x",
        "$s",
        "%s{0}",
    ),
    *("<script>\"'</script>", "../..", "a/b~2", ":", "skill:", "ability:", "pool.", "might", "-"),
)
# These would end the scene that the other tries need.
PARTING = {"bin", "leave_party", "step_down", "remove_member", "erase"}
FORM_FIELDS = (
    *("name", "tier", "type", "focus", "might", "might_edge", "effort", "trained", "things"),
    *("ability_names", "steps", "username", "password", "password1", "password2", "email", "code"),
    *("next", "character", "kind", "entry", "text", "pack", "id", "aid"),
)
QUERY_FIELDS = (
    *("q", "id", "kind", "task", "stat", "effort", "difficulty", "before", "page", "tier", "slot"),
    *("about", "genre", "level", "who", "call", "switches", "layout", "paper", "next"),
)


@pytest.fixture
def scene(gm, owner):
    party = gm.party(spells=True, cantrips=True, customize=True)
    hero = owner.character(random_build(5, 3, "focus:controls-beasts")[0], party, xp=500)
    ally = Visitor().character(party=party)
    gm.do(party, "add_creature", entry="orc")
    gm.do(party, "intrude", who=hero.id)
    owner.do(hero, "roll", task="attack:unarmed")
    sheet, table = now(hero), Party.objects.get().read_table()
    slots = list(sheet.slots.values())
    plausible = {
        "id": [
            hero.id,
            "first",
            *(i.id for i in sheet.items + sheet.companions),
            *table.foes,
            *table.intrusions,
            *table.hits,
        ],
        "who": [hero.id, ally.id],
        "to": [ally.id],
        "foe": [*table.foes],
        "slot": [slot.id for slot in slots],
        "value": [value for slot in slots for value in list(slot.values())[:2]],
        "task": ["stat:might", "attack:unarmed", *(f"ability:{a.id}" for a in sheet.abilities)],
        "entry": ["cypher:stim", "ability:scan", "equipment:bow", "orc", "focus:leads"],
        "target": ["armor", "pool.might", "ease:all", "asset:attacks", "damage:all", "effort"],
        "pool": ["might"],
    }
    return party, hero, plausible


def fields_of(model):
    for name, field in model.model_fields.items():
        nested = isinstance(field.annotation, type) and issubclass(field.annotation, BaseModel)
        yield from fields_of(field.annotation) if nested else [(name, field.is_required())]


def generated(fields, plausible, rng):
    """Mostly believable, so that the one bad value gets past the first check."""
    data = {name: rng.choice(plausible.get(name, ["1", "2"])) for name, needed in fields if needed}
    for name, _ in rng.sample(fields, min(len(fields), rng.randint(1, 2))):
        data[name] = rng.choice(rng.choice((NONSENSE, plausible.get(name, NONSENSE))))
    return data


def stored():
    tables = (Character.objects.order_by("id"), Party.objects.order_by("id"))
    return [list(rows.values()) for rows in tables], Event.objects.count()


@pytest.mark.parametrize("registry", ["play", "own", "build", "gm", "entering"])
def test_operations(scene, owner, gm, registry):
    party, hero, plausible = scene
    operations, visitor, url = {
        "play": (play, owner, hero.get_absolute_url()),
        "own": (own, owner, hero.get_absolute_url()),
        "build": (build, owner, f"/c/{hero.id}/build/pools/"),
        "gm": (gm_operations, gm, party.get_absolute_url()),
        "entering": (entering, owner, f"/join/{party.invitation}/"),
    }[registry]
    rng = Random(registry)
    for op in sorted(operations.functions.keys() - PARTING):
        for _ in range(TRIES):
            data, before = (
                generated(list(fields_of(operations.arguments(op))), plausible, rng),
                stored(),
            )
            status = visitor.post(url, {"op": op, **data}, headers={"hx-request": "1"}).status_code
            assert status == 200 or (status < 500 and stored() == before), (op, data)
    for name in FORMATS:
        assert owner.get(f"/c/{hero.id}/export/{name}").status_code == 200


@pytest.mark.parametrize(
    "name",
    ["paper", "import", "homebrew", "import-pack", "sign-up", "sign-in", "recover", "account"],
)
def test_other_forms(owner, name):
    rng = Random(name)
    for _ in range(3 * TRIES):
        data = {field: rng.choice(NONSENSE) for field in rng.sample(FORM_FIELDS, 5)} | {"name": "N"}
        before = stored()
        status = owner.post(reverse(name), data | {"op": rng.choice(("confirm", "x"))}).status_code
        assert status < 400 or (status < 500 and stored() == before), data


def test_addresses(scene, owner, gm):
    (party, hero, plausible), rng = scene, Random(0)
    sheet, table = hero.get_absolute_url(), party.get_absolute_url()
    pages = [
        *((owner, sheet, panel) for panel in PANELS),
        *((gm, table, panel) for panel in GM_PANELS),
        *((owner, f"{sheet}build/{step}/", "") for step in ("focus", "gear", "review")),
        *(
            (gm, url, "")
            for url in ("/compendium/", f"{table}roster/", f"{table}setup/", f"{sheet}print")
        ),
    ]
    for visitor, url, panel in pages:
        for _ in range(TRIES):
            chosen = rng.sample(QUERY_FIELDS, 4)
            query = {name: rng.choice((*NONSENSE, *plausible.get(name, ()) * 9)) for name in chosen}
            assert visitor.get(url, query | {"panel": panel}).status_code < 500, (url, panel, query)

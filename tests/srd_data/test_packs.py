from collections import Counter

import pytest

from rules.content import effects as fx
from rules.content.catalog import references
from rules.content.cost import Cost, parse_cost
from rules.content.entries import Ability, Artifact, Descriptor, Focus
from rules.content.search import search
from rules.play.devices import DEPLETION
from srd_data.loading import built_in, load_packs
from srd_data.models import StoredPack
from srd_data.reader import PackError, fingerprint, read_entries, read_packs
from tests.helpers import has, plain


def test_the_document_s_counts(catalog):
    counts = Counter(entry.kind for entry in catalog)
    expected = {
        "type": 8,
        "flavor": 10,
        "descriptor": 103,
        "focus": 142,
        "arc": 41,
        "power-shift": 12,
        "cantrip": 50,
    }
    assert {kind: counts[kind] for kind in expected} == expected
    assert sum(entry.pack == "core" for entry in catalog.all(Descriptor)) == 50


def test_no_id_is_used_twice():
    keys = Counter(entry.key for entry in read_packs()[1])
    assert [key for key, count in keys.items() if count > 1] == []


def test_every_reference_leads_somewhere(catalog):
    keys = [key for entry in catalog for key, _ in references(entry)]
    keys += [f"ability:{id}" for a in catalog.all(Ability) for id in a.requires + a.replaces]
    keys += [
        f"ability:{id}" for p in catalog.packs.values() for id in sum(p.shared + p.substitutes, ())
    ]
    assert [key for key in keys if not catalog.find(*key.split(":"))] == []
    assert {pack for entry in catalog for pack in entry.also} <= catalog.packs.keys()


def test_every_state_that_is_tested_exists(catalog):
    effects = [effect for entry in catalog for effect in entry.all_effects()]
    states = {f"state:{effect.state}" for effect in effects if isinstance(effect, fx.State)}
    tested = {e.when for e in effects if isinstance(e, fx.When) and e.when.startswith("state:")}
    assert tested - states == set()


def test_every_ability_has_text_a_grade_and_a_sheet(catalog):
    for ability in catalog.all(Ability):
        assert ability.text and ability.grade and ability.categories, ability.id
        assert ability.name in [owned.name for owned in plain(*has(ability.id)).abilities]


def test_every_depletion_is_understood(catalog):
    unread = {a.depletion for a in catalog.all(Artifact) if not DEPLETION.search(a.depletion)}
    assert [text for text in unread if not text.lower().startswith(("never", "automatic"))] == []


@pytest.mark.parametrize(
    ("text", "cost"),
    [
        (None, Cost()),
        ("2+ Intellect", Cost(2, ("intellect",), True)),
        ("3 Might or Speed", Cost(3, ("might", "speed"))),
        ("Variable Intellect", Cost(0, ("intellect",), True)),
        ("7 Intellect + 3 XP", Cost(7, ("intellect",), False, 3)),
        ("2 Intellect, or 2 Intellect + 4 XP", Cost(2, ("intellect",))),
        ("1 XP", Cost(xp=1)),
    ],
)
def test_costs(text, cost):
    assert parse_cost(text) == cost


@pytest.mark.parametrize(
    ("query", "name"),
    [
        ("fire", "Bears a Halo of Fire"),
        ("lightnig", "Rides the Lightning"),
        ("mastres weaponry", "Masters Weaponry"),
        ("golem", "Abides in Stone"),
    ],
)
def test_search_forgives_typos_and_looks_inside(catalog, query, name):
    assert name in [focus.name for focus in search(catalog, query, catalog.all(Focus))[:2]]


def test_the_database_gives_back_what_the_files_hold(db, catalog):
    load_packs()
    assert [entry.model_dump() for entry in built_in()] == [e.model_dump() for e in catalog]
    assert load_packs() is False
    StoredPack.objects.update(fingerprint="older")
    assert load_packs() is True
    assert built_in().fingerprint == fingerprint()  # and it is cached again for later tests


def test_a_new_version_reads_the_files_again(settings):
    before = fingerprint()
    settings.VERSION = "99.0"
    assert fingerprint() != before


def test_an_error_names_the_entry_and_field(tmp_path):
    path = tmp_path / "bad.toml"
    path.write_text('[ability.zap]\nname = "Zap"\naction = "Action"\n')
    with pytest.raises(PackError, match=r"ability zap, effects"):
        list(read_entries(path))

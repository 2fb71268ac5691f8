import pytest

from compendium.homebrew import guidance, wording
from compendium.homebrew.desk import editing
from compendium.homebrew.forms import EFFECT_MODELS
from rules.content.entries import Ability
from rules.homebrew.checks import EDITABLE, checked, fields_of
from rules.homebrew.ids import local
from srd_data.models import HomebrewPack
from tests.compendium.homebrew import Editor, imported, stored


def copy_of(visitor, entry, **fields):
    url = visitor.post(f"/compendium/{entry.kind}/{entry.id}/copy/", fields).url
    _, _, pack, kind, id, _ = url.split("/")
    return HomebrewPack.objects.get(id=pack), f"{kind}:{id}"


def own_fields(entry):
    fields = fields_of(entry)
    ticks = {name: set(fields.get(name, ())) for name in ("styles", "categories")}
    return {name: fields[name] for name in fields.keys() - {"also", "name"}} | ticks


def one_entry_for_each_field(catalog):
    """Between them they use every field of every kind and effect that any entry uses."""
    seen = set()
    entries = (entry for entry in catalog if entry.kind in EDITABLE)
    for entry in sorted(entries, key=lambda entry: -len(list(entry.all_effects()))):
        parts = (entry, *entry.all_effects())
        used = {(type(part), name) for part in parts for name in fields_of(part)}
        if used - seen:
            seen |= used
            yield entry


def test_every_built_in_entry_is_within_the_limits_on_homebrew(catalog):
    for entry in catalog:
        if entry.kind in EDITABLE:
            fields = fields_of(entry.model_copy(update={"also": ()}))
            copy = checked(entry.kind, "hb000000000000-x", fields)
            assert own_fields(copy) == own_fields(entry), entry.key


def test_a_copy_comes_through_its_form_unchanged(owner, catalog):
    for entry in one_entry_for_each_field(catalog):
        pack, key = copy_of(owner, entry)
        Editor(owner, pack, key).save({"f.name": "Renamed"})
        copy = stored(pack, key)
        assert copy.name == "Renamed", entry.key
        if entry.kind == "focus":
            before, after = ([set(map(repr, t)) for t in e.tier_effects] for e in (entry, copy))
            assert after == before, entry.key
            copy = copy.model_copy(update={"tiers": entry.tiers})
        assert own_fields(copy) == own_fields(entry), entry.key


@pytest.mark.parametrize("kind", EDITABLE)
def test_each_kind_can_be_started_from_nothing(owner, kind):
    pack = imported(owner)
    owner.do(pack, "start", kind=kind, name="Зеркало")
    owner.do(pack, "start", kind=kind, name="Зеркало")
    Editor(owner, pack, f"{kind}:{kind}").save({"f.text": "<script>shine</script>"})
    assert stored(pack, f"{kind}:{kind}").text == "<script>shine</script>"
    assert len(pack.contents().entries) == 6
    for url in (pack.get_absolute_url(), f"/compendium/{kind}/{pack.id}-{kind}/"):
        assert "&lt;script&gt;shine" in owner.get(url).text


def test_every_effect_can_be_added_and_removed(owner):
    pack = imported(owner)
    editor = Editor(owner, pack, "ability:moon-step")
    assert set(wording.EFFECTS) == set(EFFECT_MODELS)
    for tag in EFFECT_MODELS:
        editor.save({"f.effects+": tag}, "add=")
        editor.save()
        assert editor.fields["f.effects"] == ["stat", tag]
        editor.save(do="remove=f.effects.1")
    assert fields_of(stored(pack, "ability:moon-step"))["effects"] == [
        {"stat": "edge.speed", "add": 1}
    ]


def test_an_unfinished_edit_is_kept_but_does_not_reach_play(owner):
    pack = imported(owner)
    editor = Editor(owner, pack, "ability:moon-step")
    editor.save({"f.effects+": "when"}, "add=")
    editor.save({"f.effects.1.when": "in darkness", "f.effects.1.then+": "skill"}, "add=")
    editor = Editor(owner, pack, "ability:moon-step")
    assert "Effect 2 › Effect 1 › Skill is needed." in editor.text
    assert len(stored(pack, "ability:moon-step").effects) == 1
    editor.save({"f.effects.1.then.0.skill": "Stealth"})
    assert fields_of(stored(pack, "ability:moon-step"))["effects"][1] == {
        "when": "in darkness",
        "then": [{"skill": "stealth"}],
    }


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        ({"f.effects.0.add": "1000"}, "must be from -99 to 99"),
        ({"f.effects.0.add": "2.5"}, "must be a whole number"),
        ({"f.cost": "three"}, "Cost must name a Pool"),
        ({"f.name": ""}, "Name is needed"),
        ({"f.requires": "no-such"}, "no such ability"),
    ],
)
def test_a_mistake_is_named_and_leaves_the_entry_as_it_was(owner, typed, problem):
    pack = imported(owner)
    before = stored(pack, "ability:moon-step")
    assert problem in Editor(owner, pack, "ability:moon-step").save(typed)
    assert stored(pack, "ability:moon-step") == before


def test_abilities_are_picked_by_name_or_written_on_the_spot(owner):
    pack = imported(owner)
    editor = Editor(owner, pack, "focus:walks-the-moon-road")
    assert "Did you mean Onslaught" in editor.save({"f.tiers.3.gives+": "onslaugt"}, "add=", 422)
    editor.save({"f.tiers.3.gives+": "ONSLAUGHT"})
    assert stored(pack, "focus:walks-the-moon-road").tiers[3] == ()
    editor.save(do="add=")
    editor.save({"f.tiers.4.gives+": "Ward"}, "write=f.tiers.4.gives")
    tiers = stored(pack, "focus:walks-the-moon-road").tiers
    assert tiers[3:5] == (("onslaught",), (f"{pack.id}-ward-2",))


def test_suggestions_have_the_grade_and_category_that_suit_the_tier(owner, catalog):
    focus = stored(imported(owner), "focus:walks-the-moon-road")
    for category in guidance.CATEGORIES:
        tiers = guidance.advice(focus, category, catalog, set())
        grades = [{ability.grade for ability in tier.abilities} for tier in tiers]
        assert grades == [{"low"}, {"low"}, {"mid"}, {"mid"}, {"high"}, {"high"}]
        assert [tier.choice for tier in tiers] == [False, False, True, False, False, True]
    first = guidance.advice(focus, "Movement expertise", catalog, {"hover"})[0].abilities
    assert all("movement" in ability.categories for ability in first)
    assert catalog.get(Ability, "hover") not in first


def test_an_edit_overwritten_from_a_stale_window_waits_in_the_bin(owner):
    pack = imported(owner)
    one, two = (Editor(owner, pack, "creature:moon-hare") for _ in range(2))
    one.save({"f.level": "4"})
    assert "another window" in two.save({"f.armor": "1"})
    owner.do(pack, "restore_entry", entry=f"creature:{pack.id}-moon-hare")
    assert stored(pack, "creature:moon-hare").level == 4


def test_undo_and_the_bin(owner):
    pack = imported(owner)
    Editor(owner, pack, "creature:moon-hare").save({"f.level": "9"})
    owner.do(pack, "undo")
    assert stored(pack, "creature:moon-hare").level == 2
    skin, focus = f"ability:{pack.id}-moon-skin", f"focus:{pack.id}-walks-the-moon-road"
    assert "part of Walks the Moon Road" in owner.do(pack, "delete", 422, entry=skin).text
    owner.do(pack, "delete", entry=focus)
    owner.do(pack, "delete", entry=skin)
    assert "Restore that first" in owner.do(pack, "restore_entry", 422, entry=focus).text
    owner.do(pack, "restore_entry", entry=skin)
    owner.do(pack, "restore_entry", entry=focus)
    assert stored(pack, "focus:walks-the-moon-road").name == "Walks the Moon Road"


def test_an_unfinished_edit_goes_to_the_bin_with_its_entry(owner):
    pack = imported(owner)
    hare = f"creature:{pack.id}-moon-hare"
    Editor(owner, pack, "creature:moon-hare").save({"f.level": "", "f.combat": "It bites."})
    owner.do(pack, "delete", entry=hare)
    owner.do(pack, "restore_entry", entry=hare)
    assert Editor(owner, pack, "creature:moon-hare").fields["f.combat"] == ["It bites."]
    assert stored(pack, "creature:moon-hare").combat == ""


def test_an_unfinished_edit_from_another_window_waits_in_the_bin(owner):
    pack = imported(owner)
    one, two = (Editor(owner, pack, "creature:moon-hare") for _ in range(2))
    one.save({"f.level": "", "f.combat": "It bites."})
    two.save({"f.armor": "1"})
    owner.do(pack, "restore_entry", entry=f"creature:{pack.id}-moon-hare")
    assert Editor(owner, pack, "creature:moon-hare").fields["f.combat"] == ["It bites."]


def test_an_effect_moves_up_with_what_was_just_typed_in_it(owner):
    pack = imported(owner)
    Editor(owner, pack, "ability:moon-skin").save({"f.effects.1.add": "5"}, do="up=f.effects.1")
    effects = stored(pack, "ability:moon-skin").effects
    assert [(effect.stat, effect.add) for effect in effects] == [("pool.might", 5), ("armor", 1)]


def test_a_copy_into_another_pack_brings_what_it_needs(owner):
    source, target = imported(owner), imported(owner, '[pack]\nname = "Other"')
    _, key = copy_of(owner, stored(source, "focus:walks-the-moon-road"), pack=target.id)
    assert stored(target, key).tiers[0] == (f"{target.id}-moon-skin",)
    assert source.id not in target.document
    assert {local(entry.id) for entry in target.contents().entries.values()} >= {
        *("moon-skin", "moon-step", "sickle-of-night")
    }


def test_a_form_past_the_limits_is_refused(owner):
    pack = imported(owner)
    editor = Editor(owner, pack, "ability:moon-step")
    assert "more than 100 effects" in editor.save({"f.effects": ["skill"] * 101}, status=422)
    deep = {"f.effects" + ".0.then" * depth: "when" for depth in range(40)}
    assert "nested too deeply" in editor.save(deep, status=422)
    assert "damaged" in editor.save({"f.effects": "nonsense"}, status=422)


def test_an_older_version_in_the_bin_can_be_restored(owner):
    pack = imported(owner)
    hare = stored(pack, "creature:moon-hare")
    with editing(owner.person, pack.id) as desk:
        for level in (7, 8):
            desk.keep_in_bin(hare.model_copy(update={"level": level}))
    owner.do(pack, "restore_entry", entry=hare.key, place=1)
    assert stored(pack, "creature:moon-hare").level == 7

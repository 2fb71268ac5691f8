import re

import pytest

from tests.helpers import build_of, ray


def weapons_offered(owner, build, **query):
    character = owner.character(build)
    query = {"slot": "type.explorer/weapon", **query}
    text = owner.get(f"/c/{character.id}/build/gear/", data=query).text
    return re.findall(r'id="found-type-explorer-weapon-([\w-]+)"', text)


def test_an_explorer_is_offered_heavy_weapons_last(owner):
    offered = weapons_offered(owner, build_of("strong", "explorer", "leads"))
    assert offered.index("whip") < offered.index("assault-rifle") < offered.index("greatsword")


def test_a_gunner_is_offered_guns_first_even_heavy_ones(owner):
    offered = weapons_offered(owner, build_of("strong", "explorer", "is-licensed-to-carry"))
    assert offered[0] == "assault-rifle"
    assert offered.index("submachine-gun") < offered.index("baseball-bat")


def test_a_search_for_a_weapon_keeps_its_own_order(owner):
    build = build_of("strong", "explorer", "leads")
    assert weapons_offered(owner, build, q="heavy crossbow")[0] == "heavy-crossbow"


@pytest.mark.parametrize(("finished", "price"), [(False, "no cost in XP"), (True, "4 XP each")])
def test_steps_have_a_price_only_once_a_character_is_in_play(owner, finished, price):
    character = owner.character(ray().model_copy(update={"advances": 4}))
    character.finished = finished
    character.save()
    assert f"Four steps at {price}" in owner.get(f"/c/{character.id}/build/tier-2/").text

import re

import pytest


def found(visitor, **filters):
    return re.findall(r'<h2><a href="[^"]+">([^<]+)</a>', visitor.get("/compendium/", filters).text)


def test_search_forgives_a_typo(stranger):
    assert found(stranger, q="onslaugt")[0] == "Onslaught"


def test_two_letters_find_the_names_that_they_begin(stranger):
    names = found(stranger, q="ze")
    assert names and all(re.search(r"\bze", name.lower()) for name in names)


def test_a_short_word_is_still_found_in_the_text(stranger):
    assert "Onslaught" in found(stranger, q="onslaught of")


@pytest.mark.parametrize(
    ("filters", "listed"),
    [
        ({"kind": "ability"}, True),
        ({"kind": "cypher"}, False),
        ({"tier": 1}, True),
        ({"tier": 6}, False),
        ({"pool": "might"}, True),
        ({"pool": "speed"}, False),
        ({"genre": "core"}, True),
        ({"genre": "horror"}, False),
    ],
)
def test_filters(stranger, filters, listed):
    assert ("Bash" in found(stranger, q="bash", **filters)) is listed


def test_an_ability_links_to_whoever_grants_it(stranger):
    page = stranger.get("/compendium/ability/hover/").text
    assert 'href="/compendium/type/adept/"' in page
    assert 'href="/compendium/focus/controls-gravity/"' in page


def test_a_sample_of_every_kind_has_its_page(stranger, catalog):
    for kind, entries in catalog.kinds.items():
        for entry in list(entries.values())[:: 1 + len(entries) // 25]:
            assert stranger.get(f"/compendium/{kind}/{entry.id}/", follow=True).status_code == 200

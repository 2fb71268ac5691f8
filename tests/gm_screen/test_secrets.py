"""What the GM knows and the players must not."""

import re

from sheets.formats.exports import FORMATS
from sheets.models import Character
from tests.compendium.homebrew import imported
from tests.helpers import now, only, page


def test_secrets_never_reach_a_player(t):
    gm, party = t.gm, t.party
    gm.do(f"/p/{party.id}/setup/", "set_sight", players_see="sheets")
    for about in ("", t.hers.id):
        gm.do(party, "edit_notes", about=about, version="0", text="Traitor")
    gm.do(party, "add_foe", name="Warden", level=2)
    foe = only(t.table().foes)
    gm.do(party, "edit_foe", id=foe, name="Warden", level=2, most_health=86421, armor=0, damage=1)
    gm.do(party, "change_health", id=foe, change=-1)
    gm.do(party, "foe_attacks", id=foe, who=t.both, difficulty=13, hidden=1)
    gm.do(party, "give_entry", who=t.hers.id, entry="cypher:catholicon", unidentified=1)
    call, cypher = only(t.table().calls), now(t.hers).cyphers[-1]
    seen = [page(t.ann, t.hers, panel="roll", task="skill:speed defense", call=call)]
    assert 'value="13" selected' not in seen[0]
    seen.append(t.ann.do(t.hers, "roll", task="skill:speed defense", call=call, die=9).text)
    seen.append(t.ann.do(t.hers, "use_cypher", id=cypher.id, status=422).text)
    seen += [
        page(t.ann, t.hers, panel=panel, id=cypher.id) for panel in ("history", "item", "result")
    ]
    seen += [page(t.ann, party, panel="member", id=t.hers.id), page(t.bob, t.hers)]
    seen += [t.ann.get(f"/c/{t.hers.id}/export/{name}").text for name in FORMATS if name != "pdf"]
    stored = Character.objects.get(id=t.hers.id)  # all that a PDF is made from
    health = r"\b86,?42\d\b"  # as a whole number, since a random id may hold the same digits
    for secret in ("Traitor", health, "difficulty 13", "[Cc]atholicon"):
        assert not re.search(secret, "".join(seen) + stored.play + stored.build)
    t.ann.do(t.hers, "hand_over", id=cypher.id, to=t.his.id)
    gm.do(party, "reveal", id=t.his.id, item=now(t.his).cyphers[-1].id)
    assert now(t.his).cyphers[-1].name == "Catholicon"


def test_players_see_only_names_if_the_gm_says_so(t):
    t.bob.do(t.his, "take_damage", amount=6)
    assert "<b>11</b>/17" in page(t.ann, t.party)
    t.gm.do(t.party, "set_sight", players_see="names")
    seen = page(t.ann, t.party)
    assert "Bram" in seen and "<b>11</b>" not in seen and "damage" not in seen


def test_any_kind_of_thing_can_be_unidentified(t):
    secret = {"name": "Ring of Betrayal", "text": "Cursed", "unidentified": 1}
    for kind in ("item", "medium bladed"):
        t.gm.do(t.party, "give_typed", who=t.hers.id, kind=kind, **secret)
    assert "Betrayal" not in page(t.ann, t.hers) + page(t.bob, t.party)
    t.gm.do(t.party, "reveal", id=t.hers.id, item=now(t.hers).items[-1].id)
    assert "Ring of Betrayal" in [attack.name for attack in now(t.hers).attacks]


def test_homebrew_creatures_are_for_gms_alone(t):
    pack = imported(t.gm)
    t.gm.do(t.party, "set_rules", packs=pack.id)
    hare = f"/compendium/creature/{pack.id}-moon-hare/"
    assert (t.gm.get(hare).status_code, t.ann.get(hare).status_code) == (200, 404)
    t.ann.party(packs=[pack.id])  # naming the pack in a party of her own unlocks nothing
    found = t.ann.get("/compendium/", {"q": "moon"}).text
    assert "Moon Skin" in found and "Moon Hare" not in found
    assert t.ann.post(hare + "copy/").status_code == 404
    about = {"about": f"creature:{pack.id}-moon-hare"}
    assert "Moon Hare" not in t.ann.get(f"/c/{t.hers.id}/build/focus/", about).text


def test_a_sheet_tells_the_turn_but_not_the_foes_names(t):
    t.gm.do(t.party, "add_foe", name="Assassin", level=3)
    t.gm.do(t.party, "call_initiative")
    t.ann.do(t.hers, "roll", task="skill:initiative", call="initiative", die=9)
    t.bob.do(t.his, "roll", task="skill:initiative", call="initiative", die=8)
    assert "You act before the foes" in page(t.ann, t.hers)
    assert "You act after the foes" in page(t.bob, t.his)
    assert "Assassin" not in page(t.ann, t.party)
    assert "still standing" in t.gm.do(t.party, "end_encounter", status=409).text

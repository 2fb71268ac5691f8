from types import SimpleNamespace

import pytest

from tests.helpers import Visitor, named


@pytest.fixture
def t(gm):
    """A GM and two players, each with a copy of Ray."""
    party, ann, bob = gm.party(), Visitor(), Visitor()
    hers, his = ann.character(named("Asha"), party, xp=1), bob.character(named("Bram"), party)

    def table():
        party.refresh_from_db()
        return party.read_table()

    both = [hers.id, his.id]
    return SimpleNamespace(
        gm=gm, party=party, ann=ann, bob=bob, hers=hers, his=his, both=both, table=table
    )

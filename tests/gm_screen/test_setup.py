from django.urls import reverse

from accounts.models import Person
from tests.helpers import page

TOLD = "This party belongs to this browser"


def test_only_a_guest_is_told_that_the_party_is_in_this_browser(t):
    setup = reverse("party-setup", args=[t.party.id])
    assert TOLD in t.gm.get(setup).text
    assert TOLD not in page(t.gm, t.party)
    Person.objects.filter(pk=t.party.gms.get().pk).update(username="gwen", password="set")
    assert TOLD not in t.gm.get(setup).text

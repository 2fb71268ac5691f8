"""Founding a party, and the two kinds of invitation."""

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.devices import visitor, visitor_or_new_guest
from gm_screen.registry import party_of
from parties.access import party_inviting
from parties.models import Party
from rules.errors import Refusal
from rules.generate import generate, new_build
from rules.play.state import PlayState
from sheets import access, membership
from sheets.forms import Operations, submitted
from sheets.loading import party_catalog, sheet_of
from sheets.models import Event
from sheets.pages import Goto, form_page, page, submit_and_go
from sheets.writes import Write

entering: Operations[Write] = Operations()


@require_POST
def new_party(request: HttpRequest) -> HttpResponse:
    def found(write: Write) -> Goto:
        party = membership.found(write.actor, "Our party")
        url = reverse("party-setup", args=[party.id])
        # The write began without a party, so it cannot log this. A resent form finds it by its key.
        party.events.create(key=write.key, actor=write.actor, text="Founded the party", goto=url)
        return Goto(url)

    return submit_and_go(request, visitor_or_new_guest(request), found)


@entering
def bring(write: Write, id: str) -> Goto:
    access.to_own(write.actor, id)
    seat, party = write.seat(id, joining=True), party_of(write)
    if seat.character.binned:
        raise Refusal("That character is in the bin.")
    differences = seat.rules.differences(party.house_rules)
    membership.join(seat, party)
    if differences:
        seat.say(f"Its rules differ. {'; '.join(differences)}")
    return Goto(seat.character.get_absolute_url())


@entering
def claim(write: Write, id: str) -> Goto:
    seat = write.member(id)
    if not (seat.character.claimable and seat.character.finished):
        raise Refusal(f"Someone has just claimed {seat.character.name}. Pick another.")
    character = seat.character
    character.owner, character.claimable = write.actor, False
    character.share_token = character.lent_to = None
    seat.say("Was claimed by a player")
    return Goto(character.get_absolute_url())


@entering
def begin(write: Write, surprise: bool = False) -> Goto:
    party = party_of(write)
    membership.check_room(party)
    rules = party.house_rules
    if surprise:
        others = [sheet_of(character).build for character in access.members(party)]
        build = generate(party_catalog(party), rules, write.rng, unlike=others)
    else:
        build = new_build(rules, write.rng)
    seat = write.create(build, PlayState(), rules, f"Joined {party.name}")
    seat.kind, seat.character.finished = Event.Kind.PLAY, surprise
    return Goto(seat.character.get_absolute_url())


@form_page
def join(request: HttpRequest, token: str) -> HttpResponse:
    party = party_inviting(token)
    if request.method == "POST":
        actor = visitor_or_new_guest(request)
        return submit_and_go(
            request, actor, lambda w: entering.run(w, submitted(request)), party.id
        )
    person = visitor(request)
    own = (
        list(person.characters.filter(binned=False, claimable=False).order_by("-changed"))
        if person
        else []
    )
    context = {
        "party": party,
        "catalog": party_catalog(party),
        "joined": [character for character in own if character.party_id == party.id],
        "free": [character for character in own if character.party_id is None],
        "elsewhere": any(character.party_id not in (None, party.id) for character in own),
        "claimable": access.members(party).filter(claimable=True, finished=True),
    }
    return page(request, "gm_screen/join.html", context)


@form_page
def join_as_gm(request: HttpRequest, token: str) -> HttpResponse:
    party = Party.objects.filter(gm_invitation=token, binned=False).first()
    if party is None:
        raise Http404
    if request.method != "POST":
        return page(request, "gm_screen/join_as_gm.html", {"party": party})

    def accept(write: Write) -> Goto:
        locked = party_of(write)
        if locked.gm_invitation != token:
            raise Http404
        locked.gm_invitation = None
        locked.gms.add(write.actor)
        write.say("Another GM joined")
        return Goto(locked.get_absolute_url())

    return submit_and_go(request, visitor_or_new_guest(request), accept, party.id)

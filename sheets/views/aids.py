"""Using an aid from a sheet: its rolls go into the history, and so into the party's log."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from accounts.devices import visitor
from sheets import access, operations
from sheets.aids import OpenAid
from sheets.forms import submitted
from sheets.loading import catalog_for
from sheets.models import Event
from sheets.pages import submit, touch_key
from sheets.writes import Write


@require_POST
def use_aid(request: HttpRequest, id: str) -> HttpResponse:
    person = visitor(request)
    character, _ = access.to_play(person, id)
    assert person is not None
    opened = OpenAid.of(catalog_for(character.house_rules, character), submitted(request))
    opened.roll(touch_key(request, person))

    def log(write: Write) -> None:
        seat = write.seat(id)
        operations.permit(seat)
        seat.kind = Event.Kind.ROLL
        seat.say(opened.account())

    if opened.for_the_log:
        submit(request, person, log, character.party_id, id)
    return opened.back_to_panel(character.get_absolute_url())

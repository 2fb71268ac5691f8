"""Showing and changing a portrait."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from accounts.devices import visitor
from rules.errors import Refusal
from sheets import access, portraits
from sheets.models import Character, Event
from sheets.pages import form_page, go
from sheets.writes import writing


@form_page
def portrait(request: HttpRequest, id: str) -> HttpResponse:
    if request.method != "POST":
        return _picture(access.to_view(visitor(request), id)[0])
    character = access.to_own(visitor(request), id)
    upload = request.FILES.get("picture")
    if upload is None:
        raise Refusal("Choose a picture first.")
    if (upload.size or 0) > portraits.MOST_BYTES:
        raise Refusal(f"A picture can be at most {portraits.MOST_BYTES // 2**20} MB.")
    jpeg = portraits.reencode(upload.read())
    with writing(character.owner, party_id=character.party_id) as write:
        seat = write.seat(id)
        portraits.store(seat, jpeg)
        seat.kind = Event.Kind.BUILD
        seat.say("Changed the portrait")
    return go(request, character.get_absolute_url())


@require_safe
def shared_portrait(request: HttpRequest, token: str) -> HttpResponse:
    return _picture(access.shared(token))


def _picture(character: Character) -> HttpResponse:
    jpeg = portraits.of(character)
    if jpeg is None:
        raise Http404
    # Pages ask for it by version, so a new picture has a new address.
    return HttpResponse(jpeg, "image/jpeg", headers={"Cache-Control": "private, max-age=604800"})

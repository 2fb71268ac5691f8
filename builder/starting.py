"""Beginning a character: empty, or at random."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.devices import visitor_or_new_guest
from rules.generate import generate, new_build
from rules.house_rules import HouseRules
from rules.play.state import PlayState
from sheets.forms import Operations, submitted
from sheets.loading import catalog_for
from sheets.pages import Goto, submit_and_go
from sheets.writes import Write

start: Operations[Write] = Operations()


@start
def begin(write: Write) -> Goto:
    rules = HouseRules()
    seat = write.create(new_build(rules, write.rng), PlayState(), rules, "Started building")
    return Goto(reverse("step", args=[seat.character.id, "descriptor"]))


@start
def surprise(write: Write) -> Goto:
    rules = HouseRules()
    build = generate(catalog_for(rules), rules, write.rng)
    seat = write.create(build, PlayState(), rules, "Made at random")
    seat.character.finished = True
    return Goto(seat.character.get_absolute_url())


@require_POST
def new(request: HttpRequest) -> HttpResponse:
    actor = visitor_or_new_guest(request)
    return submit_and_go(request, actor, lambda write: start.run(write, submitted(request)))

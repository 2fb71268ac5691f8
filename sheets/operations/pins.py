from rules.aids import shelf
from sheets.models import Event
from sheets.operations.registry import Short, play
from sheets.writes import Seat


@play
def pin_aid(seat: Seat, aid: Short, on: bool = False) -> str:
    seat.kind = Event.Kind.BUILD
    return shelf.pin(seat.catalog, seat.play.pins, aid, on)

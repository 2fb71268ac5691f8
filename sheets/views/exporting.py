"""Downloads of a character, and of everything."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from accounts.devices import visitor
from sheets import access
from sheets.formats import everything
from sheets.formats.exports import FORMATS, download, portable


@require_safe
def export(request: HttpRequest, id: str, format: str) -> HttpResponse:
    character, _ = access.to_play(visitor(request), id)
    if format not in FORMATS:
        raise Http404
    chosen = FORMATS[format]
    content = chosen.write([portable(character)])
    return download(content, character.name, chosen.suffix, chosen.content_type)


@require_safe
def download_everything(request: HttpRequest) -> HttpResponse:
    person = visitor(request)
    if person is None:
        raise Http404
    return download(everything.write(person), "effortless everything", ".zip", "application/zip")

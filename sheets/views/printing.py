"""The printed sheet: one click, or a page of options."""

from collections.abc import Iterable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from accounts.devices import visitor
from sheets import access
from sheets.formats.exports import download, portable
from sheets.formats.portable import Portable
from sheets.forms import parse
from sheets.pages import page
from sheets.pdf import contents, document
from sheets.pdf.options import Options

PAPER_COOKIE = "paper"
YEAR = 365 * 24 * 3600


@require_safe
def pdf(request: HttpRequest, id: str) -> HttpResponse:
    character, _ = access.to_play(visitor(request), id)
    return deliver(request, chosen(request), [portable(character)], character.name)


@require_safe
def blank_pdf(request: HttpRequest) -> HttpResponse:
    return deliver(request, chosen(request).model_copy(update={"layout": "blank"}), [], "")


@require_safe
def print_page(request: HttpRequest, id: str) -> HttpResponse:
    character, _ = access.to_play(visitor(request), id)
    context = {
        "character": character,
        "options": chosen(request),
        "warning": contents.warning(portable(character)),
    }
    return page(request, "sheets/print.html", context)


def chosen(request: HttpRequest) -> Options:
    options = parse(Options, request.GET)
    if "paper" not in options.model_fields_set and request.COOKIES.get(PAPER_COOKIE) == "a4":
        options.paper = "a4"
    return options


def deliver(
    request: HttpRequest, options: Options, cast: Iterable[Portable], name: str, party: bool = False
) -> HttpResponse:
    content = document.write(cast, options, name if party else "")
    title = {"full": name, "blank": "blank sheet"}.get(options.layout, f"{name} {options.layout}")
    response = download(content, title, ".pdf", "application/pdf")
    response["Cache-Control"] = "private, no-store"
    if request.GET.get("paper"):
        secure = settings.CONFIG.https
        response.set_cookie(
            PAPER_COOKIE, options.paper, YEAR, secure=secure, httponly=True, samesite="Lax"
        )
    return response

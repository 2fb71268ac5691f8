"""The import page.

Nothing is kept between the preview and its confirmation: each character travels in the form.
"""

from collections.abc import Iterator
from zipfile import is_zipfile

from django.core import signing
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from accounts.devices import visitor, visitor_or_new_guest
from rules.errors import Refusal
from sheets import allowance
from sheets.formats import character_file, imports, limits, restoring
from sheets.formats.portable import Portable
from sheets.pages import Goto, form_page, page, submit_and_go
from sheets.views.previews import Preview, preview_of
from sheets.writes import Write
from srd_data.loading import built_in

SALT = "effortless.import"
MOST_IN_A_FORM = 2_000_000


@form_page
def import_page(request: HttpRequest) -> HttpResponse:
    if request.POST.get("op") == "confirm":
        return _confirm(request)
    previews, restored, error = [], None, ""
    previewing = request.method == "POST" and request.POST.get("op") != "restore"
    try:
        if previewing:
            previews = _previews(request)
        elif request.method == "POST":
            restored = _restore(request)
    except Refusal as refusal:
        error = str(refusal)
    context = {
        "previews": previews,
        "restored": restored,
        "previewed_a_zip": previewing and any(map(is_zipfile, request.FILES.getlist("file"))),
        "most_restored": allowance.MOST_CHARACTERS,
        "error": error,
        "largest": limits.LARGEST_FILE,
        "person": visitor(request),
    }
    return page(request, "sheets/import.html", context, status=422 if error else 200)


def _uploads(request: HttpRequest) -> list[UploadedFile]:
    uploads = request.FILES.getlist("file")
    if not uploads:
        raise Refusal("Choose a file first.")
    limits.check_size(sum(upload.size or 0 for upload in uploads))
    return uploads


def _restore(request: HttpRequest) -> restoring.Restored:
    backup = _uploads(request)[0]
    if not is_zipfile(backup):
        raise Refusal(
            "This is not a whole zip. Choose the one that “Download everything” gave you."
        )
    backup.seek(0)
    return restoring.restore(visitor_or_new_guest(request), backup.read())


def _previews(request: HttpRequest) -> list[Preview]:
    files = ((upload.name or "", upload.read()) for upload in _uploads(request))
    previews, room = [], MOST_IN_A_FORM
    for character in _in_turn(imports.read_each(files, built_in())):
        file = character_file.document(character)
        del file["sheet"]
        ticket = signing.dumps(file, salt=SALT, compress=True)
        room -= len(ticket)
        previews.append(preview_of(character, ticket, ticked=room >= 0))
    return previews


def _in_turn(characters: list[Portable]) -> Iterator[Portable]:
    """Lets each go after its turn, since 200 sheets at once would add 30 MB to a worker."""
    while characters:
        yield characters.pop(0)


def _confirm(request: HttpRequest) -> HttpResponse:
    tickets = request.POST.getlist("character")
    if not tickets:
        raise Refusal("Tick at least one character.")
    if len(tickets) > limits.MOST_CHARACTERS:
        raise Refusal(limits.TOO_MANY)
    try:
        characters = [character_file.read(signing.loads(t, salt=SALT), built_in()) for t in tickets]
    except signing.BadSignature as error:
        raise Refusal("This preview is out of date. Choose the file again.") from error

    def create(write: Write) -> Goto:
        first, *others = [restoring.create(write, one) for one in _in_turn(characters)]
        return Goto(reverse("home") if others else first.get_absolute_url())

    return submit_and_go(request, visitor_or_new_guest(request), create)

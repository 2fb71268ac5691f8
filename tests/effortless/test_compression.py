import gzip
import re

from django.test import Client

ACCEPTING = {"host": "localhost", "accept-encoding": "gzip, br"}
TOKENS = re.compile(rb'name="(csrfmiddlewaretoken|key)" value="[^"]*"|(?s:<style>:root.*?</style>)')


def test_a_page_is_packed_to_a_size_that_varies(db):
    pages = [Client(headers=ACCEPTING).get("/compendium/focus/leads/") for _ in range(8)]
    assert b"Leads" in gzip.decompress(pages[0].content)
    assert int(pages[0]["Content-Length"]) == len(pages[0].content)
    assert "Accept-Encoding" in pages[0]["Vary"]
    assert len({page.content.index(b"\0", 10) for page in pages}) > 1  # where the padding ends


def test_a_browser_that_does_not_ask_gets_plain_text(owner):
    page = owner.get("/")
    assert "Content-Encoding" not in page and "Effortless" in page.text


def test_a_pdf_is_not_packed_again(db):
    assert Client(headers=ACCEPTING).get("/blank.pdf").content.startswith(b"%PDF")


def test_pages_that_begin_alike_and_text_that_only_seems_to_unpack_whole(owner):
    hero = owner.character(notes={"text": "</style> Zoë"})
    for path in ("/import/", "/compendium/", f"/c/{hero.id}/export/json") * 2:
        plain = owner.get(path).content
        unpacked = gzip.decompress(owner.get(path, headers=ACCEPTING).content)
        assert TOKENS.sub(b"", unpacked) == TOKENS.sub(b"", plain)

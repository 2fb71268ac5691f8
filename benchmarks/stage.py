"""A real server on loopback, and characters put straight into its database."""

import gzip
import secrets
import select
from dataclasses import dataclass
from http.client import HTTPConnection
from random import Random
from typing import Any
from urllib.parse import urlencode

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from accounts.devices import COOKIE
from accounts.models import Device, Person, hashed, new_token
from parties.models import Party
from rules.generate import generate
from rules.house_rules import HouseRules
from rules.play.state import PlayState
from sheets.loading import sheet_of
from sheets.models import Character
from sheets.writes import dump
from srd_data.loading import built_in

CSRF = "b" * 32


class User:
    """A guest with one open connection."""

    def __init__(self, port: int) -> None:
        self.person, self.token = Person.objects.create_user(new_token()), new_token()
        Device.objects.create(token_hash=hashed(self.token), person=self.person)
        self.connection = HTTPConnection("127.0.0.1", port, timeout=120)
        self.headers = {
            "Cookie": f"{COOKIE}={self.token}; csrftoken={CSRF}",
            "X-CSRFToken": CSRF,
            "Accept-Encoding": "gzip",
        }

    def send(self, path: str, body: bytes | None = None, **headers: str) -> bytes:
        if self.connection.sock and select.select([self.connection.sock], [], [], 0)[0]:
            self.connection.close()  # the server hung up while it was idle
        self.connection.request("POST" if body else "GET", path, body, self.headers | headers)
        response = self.connection.getresponse()
        content = response.read()
        assert response.status < 400, (path, response.status, _text(content)[-900:])
        self.location = response.getheader("Location") or response.getheader("HX-Redirect") or ""
        return content

    def do(self, path: str, op: str, **fields: object) -> bytes:
        return self.send(path, form(op, **fields), **FORM)

    def upload(self, path: str, name: str, content: bytes, field: str = "file") -> bytes:
        body = encode_multipart(BOUNDARY, {field: SimpleUploadedFile(name, content)})
        return self.send(path, body, **{"Content-Type": MULTIPART_CONTENT})


FORM = {"Content-Type": "application/x-www-form-urlencoded", "HX-Request": "true"}


def form(op: str, **fields: object) -> bytes:
    return urlencode({"op": op, "key": secrets.token_hex(6), **fields}, doseq=True).encode()


def _text(content: bytes) -> bytes:
    return gzip.decompress(content) if content[:2] == b"\x1f\x8b" else content


@dataclass
class Stage:
    site: Any
    rng: Random  # seeded afresh each run, so that nothing can be tuned to its characters

    def user(self) -> User:
        return User(self.site.port)

    def character(self, user: User, tier: int = 1, party: Party | None = None) -> Character:
        rules = HouseRules(start_tier=tier)
        character = Character(owner=user.person, party=party, finished=True, tier=tier)
        character.build = dump(generate(built_in(), rules, self.rng))
        character.play = dump(PlayState(xp=500))
        sheet = sheet_of(character)
        character.name, character.sentence = sheet.name, sheet.sentence
        character.save()
        return character

    def party(self, size: int, tier: int) -> tuple[User, Party, list[tuple[User, Character]]]:
        gm, party = self.user(), Party.objects.create(name="Benchmark")
        party.gms.add(gm.person)
        players = [self.user() for _ in range(size)]
        return gm, party, [(user, self.character(user, tier, party)) for user in players]

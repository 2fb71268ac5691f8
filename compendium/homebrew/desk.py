"""A pack that is being edited, with the drafts and the bin that only its author sees."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from itertools import count
from typing import Any
from zlib import crc32

from django.db import transaction
from pydantic import BaseModel

from accounts.models import Person
from compendium.homebrew import drafts
from compendium.homebrew.controls import ascii_id
from rules.content.catalog import Catalog
from rules.content.entries import Entry, Pack
from rules.errors import Refusal
from rules.homebrew.checks import Fields, checked, fields_of
from rules.homebrew.contents import Contents, references
from rules.homebrew.limits import Fault
from rules.words import listing
from sheets import allowance
from srd_data.access import pack_to_edit
from srd_data.homebrew import catalog_with
from srd_data.loading import built_in
from srd_data.models import MOST_BYTES, HomebrewPack

MOST_BINNED = 30


class Draft(BaseModel):
    """An edit that is not fit for play yet. The entry stays as it was until it is."""

    fields: dict[str, Any]
    problem: str


class Binned(BaseModel):
    key: str
    fields: dict[str, Any]
    draft: Draft | None = None

    @property
    def name(self) -> str:
        return str((self.draft and self.draft.fields.get("name")) or self.fields["name"])


class Papers(BaseModel):
    drafts: dict[str, Draft] = {}
    bin: list[Binned] = []
    guides: dict[str, str] = {}  # a focus's key → the category whose guidance it follows
    windows: dict[str, str] = {}  # an entry's key → the browser window that last saved it


class Desk:
    def __init__(self, pack: HomebrewPack) -> None:
        self.pack, self.contents = pack, pack.contents()
        self.papers = Papers.model_validate_json(pack.desk)

    @cached_property
    def catalog(self) -> Catalog:
        """With the pack as it is stored."""
        return catalog_with(HomebrewPack.objects.filter(id=self.pack.id))

    def entry(self, key: str) -> Entry:
        if key not in self.contents.entries:
            raise Refusal("That entry is no longer in this pack. Look in the pack's bin.")
        return self.contents.entries[key]

    def draft(self, entry: Entry) -> Fields:
        draft = self.papers.drafts.get(entry.key)
        return draft.fields if draft else drafts.draft_of(entry)

    def version(self, entry: Entry) -> str:
        return str(crc32(json.dumps(self.draft(entry)).encode()))

    def named(self, kind: str, name: str) -> Entry | None:
        entries = self.contents.entries.values()
        return next((e for e in entries if (e.kind, e.name.lower()) == (kind, name.lower())), None)

    def new_id(self, kind: str, name: str) -> str:
        """In the pack's file an id stands bare, so it must differ from the built-in ones too."""
        taken = {*self.contents.entries, *(binned.key for binned in self.papers.bin)}
        stem = ascii_id(name) or kind
        return next(
            f"{self.pack.id}-{id}"
            for id in (stem if n == 1 else f"{stem}-{n}" for n in count(1))
            if f"{kind}:{self.pack.id}-{id}" not in taken and not built_in().find(kind, id)
        )

    def put(self, kind: str, id: str, fields: Fields) -> Entry:
        try:
            entry = checked(kind, id, fields)
        except Fault as fault:
            raise Refusal(drafts.in_words(fault)) from fault
        self.contents.entries[entry.key] = entry
        return entry

    def start(self, kind: str, name: str) -> Entry:
        """A name that is already there is that entry, so a form sent twice makes one."""
        fields = drafts.NEW[kind] | {"name": name}
        return self.named(kind, name) or self.put(kind, self.new_id(kind, name), fields)

    def revise(self, entry: Entry, draft: Fields) -> None:
        try:
            revised = drafts.entry_of(entry.kind, entry.id, draft)
            self.contents.check_references(fields_of(revised), built_in())
        except Fault as fault:
            self.papers.drafts[entry.key] = Draft(fields=draft, problem=drafts.in_words(fault))
        else:
            self.contents.entries[entry.key] = revised
            self.papers.drafts.pop(entry.key, None)

    def keep_in_bin(self, entry: Entry) -> None:
        """Its unfinished edit goes with it."""
        draft = self.papers.drafts.pop(entry.key, None)
        binned = Binned(key=entry.key, fields=fields_of(entry), draft=draft)
        self.papers.bin = [binned, *self.papers.bin][:MOST_BINNED]

    def delete(self, entry: Entry) -> None:
        del self.contents.entries[entry.key]
        others: list[Pack | Entry] = [self.contents.pack, *self.contents.entries.values()]
        users = [
            user.name
            for user in others
            if any(f"{kind}:{id}" == entry.key for _, kind, id in references(fields_of(user)))
        ]
        if users:
            raise Refusal(f"{entry.name} is part of {listing(users)}. Take it out there first.")
        self.keep_in_bin(entry)
        self.papers.windows.pop(entry.key, None)

    def restore(self, key: str, place: int = 0) -> Entry:
        """`place` tells apart several versions of one entry."""
        binned = next((binned for binned in self.papers.bin[place:] if binned.key == key), None)
        if binned is None:
            raise Refusal("That is no longer in the bin.")
        self.papers.bin.remove(binned)
        if key in self.contents.entries:
            self.keep_in_bin(self.contents.entries[key])
        if binned.draft:
            self.papers.drafts[key] = binned.draft
        kind, _, id = key.partition(":")
        entry = self.put(kind, id, binned.fields)
        try:
            self.contents.check_references(binned.fields, built_in())
        except Fault as fault:
            raise Refusal(f"{entry.name} {fault.problem}. Restore that first.") from fault
        return entry

    def undo(self) -> None:
        if not self.pack.previous:
            raise Refusal("There is nothing to undo.")
        document, papers = json.loads(self.pack.previous)
        self.contents = Contents.stored(self.pack.id, json.loads(document))
        self.papers = Papers.model_validate_json(papers)

    def save(self, undoable: bool = True) -> None:
        pack, before = self.pack, [self.pack.document, self.pack.desk]
        pack.hold(self.contents)
        pack.desk = self.papers.model_dump_json(exclude_defaults=True)
        while len(pack.desk) > MOST_BYTES and self.papers.bin:
            self.papers.bin.pop()
            pack.desk = self.papers.model_dump_json(exclude_defaults=True)
        if len(pack.desk) > MOST_BYTES:
            raise Refusal("This pack has too much that is unfinished. Finish or delete some of it.")
        if [pack.document, pack.desk] != before:
            pack.previous = json.dumps(before) if undoable else ""
        pack.save()


@contextmanager
def editing(person: Person | None, id: str, undoable: bool = True) -> Iterator[Desk]:
    with transaction.atomic():
        desk = Desk(pack_to_edit(person, id, lock=True))
        yield desk
        desk.save(undoable)


@transaction.atomic
def add_pack(person: Person, contents: Contents) -> HomebrewPack:
    allowance.one_more_pack(person)
    pack = HomebrewPack(id=contents.pack.id, owner=person)
    pack.hold(contents)
    pack.save(force_insert=True)
    return pack

"""Pairs the document's passages with the catalog's entries."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from rapidfuzz import fuzz, process

from rules.content.catalog import Catalog
from rules.content.entries import Ability, Artifact, Cantrip, Cypher, Descriptor, Entry, Focus
from srd_data.official.lines import key, lines_of
from srd_data.official.passages import Document, Passage

KINDS: dict[type[Entry], str] = {
    Ability: "Abilities",
    Cantrip: "Cantrips",
    Descriptor: "Descriptors",
    Focus: "Foci",
    Cypher: "Cyphers",
    Artifact: "Artifacts",
}
MISSPELLED = 90  # how alike two names must be, in percent
SHARED_WORDS = 0.3  # of our summary, before one of two namesakes may claim a passage
FAR_OFF = 0.25  # of the likeness of the best printing
QUALIFIER = re.compile(r"\(.*\)")


@dataclass
class Matches:
    texts: dict[str, str] = field(default_factory=dict)  # by the entry's key
    # The names of the file's passages that no entry claims.
    unknown_abilities: list[str] = field(default_factory=list)
    unknown_devices: list[str] = field(default_factory=list)


def match(paragraphs: Iterable[str], catalog: Catalog) -> Matches:
    abilities = [*catalog.all(Ability), *catalog.all(Cantrip)]
    descriptors, foci = catalog.all(Descriptor), catalog.all(Focus)
    devices = [*catalog.all(Cypher), *catalog.all(Artifact)]
    document = Document(lines_of(paragraphs), _names(abilities), _names(descriptors), _names(foci))
    found = Matches()
    found.unknown_abilities = _pair(abilities, document.abilities(), found.texts)
    found.unknown_devices = _pair(devices, document.devices(), found.texts)
    _pair(descriptors, document.descriptors(), found.texts)
    _pair(foci, document.foci(), found.texts)
    return found


def _names(entries: Iterable[Entry]) -> set[str]:
    return {key(entry.name) for entry in entries}


def _pair(
    entries: Sequence[Entry], passages: Iterable[Passage], texts: dict[str, str]
) -> list[str]:
    """Adds to `texts`, and returns the names that are left over."""
    namesakes: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        namesakes[key(entry.name)].append(entry)
    printings: dict[str, list[Passage]] = defaultdict(list)
    for passage in passages:
        printings[key(passage.name)].append(passage)
    # Only a name that the file lacks can be the one that it misspells.
    lacking = [name for name in namesakes if name not in printings]
    unknown = []
    for name in [name for name in printings if name not in namesakes]:
        odd = printings.pop(name)
        if meant := _meant(odd[0].name, lacking):
            printings[meant] += odd
        else:
            unknown.append(odd[0].name)
    for name, printed in printings.items():
        texts.update(_best(namesakes[name], printed))
    return sorted(unknown)


def _meant(name: str, names: list[str]) -> str:
    bare = key(QUALIFIER.sub("", name))
    if bare in names:
        return bare
    near = process.extractOne(key(name), names, scorer=fuzz.ratio, score_cutoff=MISSPELLED)
    return near[0] if near else ""


def _best(entries: list[Entry], passages: list[Passage]) -> dict[str, str]:
    """Of several printings, the main list's wins. Our summaries tell namesakes apart."""
    ranked = []
    for entry in entries:
        ours = _words(entry.prose)
        likely = []
        for passage in passages:
            theirs = _words(passage.text)
            shared = len(ours & theirs)
            if theirs and (len(entries) == 1 or shared >= SHARED_WORDS * len(ours)):
                likely.append((shared / len(ours | theirs), passage))
        # A creature's power can bear an ability's name, and say something else altogether.
        enough = FAR_OFF * max((likeness for likeness, _ in likely), default=0)
        ranked += [(p.company, like, entry.key, p.text) for like, p in likely if like >= enough]
    chosen: dict[str, str] = {}
    for *_, owner, text in sorted(ranked, reverse=True):
        if owner not in chosen and key(text) not in map(key, chosen.values()):
            chosen[owner] = text
    return chosen


def _words(text: str) -> set[str]:
    """Without the short ones, which any two texts share."""
    return set(re.findall(r"\w{4,}", text.lower()))

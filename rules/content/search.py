"""Search that forgives typos and looks inside what an entry grants."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from operator import itemgetter
from weakref import WeakKeyDictionary

from rapidfuzz import process
from rapidfuzz.distance import OSA

from rules.content.catalog import Catalog, Overlay, references
from rules.content.entries import Entry
from rules.content.summary import summarize
from rules.house_rules import CORE

NAME, KEYWORD, GRANTED_NAME, TEXT, GRANTED_TEXT = 20.0, 8.0, 4.0, 3.0, 1.0
MOST_WORDS = 8


def words(text: str) -> list[str]:
    return re.findall(r"\w+", re.sub("['’]", "", text.lower()))


class Index:
    def __init__(self, documents: Iterable[tuple[str, Iterable[tuple[str, float]]]]) -> None:
        """Each document is a key and its passages, each passage with a weight."""
        self.postings: dict[str, list[tuple[str, float]]] = defaultdict(list)
        for key, passages in documents:
            heaviest: dict[str, tuple[str, float]] = {}
            for text, weight in sorted(passages, key=lambda passage: passage[1]):
                heaviest |= dict.fromkeys(words(text), (key, weight))
            for word, posting in heaviest.items():
                self.postings[word].append(posting)
        for postings in self.postings.values():
            postings.sort(key=itemgetter(1), reverse=True)
        self.vocabulary = sorted(self.postings)

    def scores(self, query: str) -> dict[str, float]:
        """Documents that match every word of the query."""
        asked = list(dict.fromkeys(words(query)))[:MOST_WORDS]
        found = self._hits(asked[0]) if asked else {}
        for word in asked[1:]:
            hits = self._hits(word) if found else {}
            found = {key: score + hits[key] for key, score in found.items() if key in hits}
        return found

    def _hits(self, word: str) -> dict[str, float]:
        hits = dict(self.postings.get(word, ()))
        # A letter or two begin some word of nearly every text, so they are completed in names only.
        lightest = NAME if len(word) <= 2 else 0
        for near, closeness in self._like(word):
            for key, weight in self.postings[near]:
                if weight < lightest:
                    break  # the heaviest come first
                if weight * closeness > hits.get(key, 0):
                    hits[key] = weight * closeness
        return hits

    def _like(self, word: str) -> list[tuple[str, float]]:
        """The other words that begin with this one or, if it is unknown, that it may misspell."""
        start = bisect_left(self.vocabulary, word)
        end = bisect_left(self.vocabulary, word + "\uffff")
        if start < end:
            return [(near, 0.7) for near in self.vocabulary[start:end] if near != word]
        slips = 0 if len(word) < 4 else 1 if len(word) < 7 else 2
        close = process.extract(word, self.vocabulary, scorer=OSA.distance, score_cutoff=slips)
        return [(near, 0.6 / distance) for near, distance, _ in close]


_indexes: WeakKeyDictionary[Catalog, Index] = WeakKeyDictionary()


def index_of(catalog: Catalog) -> Index:
    """Of the catalog's own entries. It lasts as long as the catalog does."""
    if catalog not in _indexes:
        _indexes[catalog] = Index((e.key, _passages(e, catalog)) for e in catalog.own_entries())
    return _indexes[catalog]


def scores_in(catalog: Catalog, query: str) -> dict[str, float]:
    below = scores_in(catalog.base, query) if isinstance(catalog, Overlay) else {}
    return below | index_of(catalog).scores(query)


def search(catalog: Catalog, query: str, among: Iterable[Entry]) -> list[Entry]:
    """The entries that match, best first; all of them for an empty query."""
    if not words(query):
        return list(among)
    scores = scores_in(catalog, query)
    found = [(score, entry) for entry in among if (score := scores.get(entry.key))]
    # Of equals, the shorter name is the closer. Two plain sorts are quicker than one on pairs.
    found.sort(key=lambda pair: len(pair[1].name))
    found.sort(key=itemgetter(0), reverse=True)
    return [entry for _, entry in found]


def _passages(entry: Entry, catalog: Catalog) -> Iterable[tuple[str, float]]:
    yield entry.name, NAME
    yield from ((text, TEXT) for text in (entry.text, *summarize(entry.effects, catalog)))
    yield entry.prose, GRANTED_TEXT
    yield catalog.packs[CORE].keywords.get(entry.key, ""), KEYWORD
    yield " ".join((*getattr(entry, "tags", ()), getattr(entry, "weight", None) or "")), TEXT
    if entry.kind in ("focus", "descriptor", "flavor"):
        for key, _ in references(entry):
            if granted := catalog.find(*key.split(":", 1)):
                yield granted.name, GRANTED_NAME
                yield granted.text, GRANTED_TEXT

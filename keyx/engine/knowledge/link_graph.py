"""Collecting the links between named pages, and choosing the page that each word stands for."""

import re
from array import array
from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from unicodedata import normalize
from urllib.parse import unquote

import numpy as np
from scipy.sparse import coo_array

from keyx.engine.knowledge.link_index import LinkIndex
from keyx.engine.words.stems import stem_key
from keyx.support.arrays import Indices

_QUALIFIER = re.compile(r" \(.*\)$")
# Enough for chains of 2**3 redirects; MediaWiki itself follows one.
_REDIRECT_DOUBLINGS = 3


def page_title(written: str) -> str:
    """A title as MediaWiki compares it: "new_York%20City#History" gives "New York City"."""
    title = " ".join(normalize("NFKC", unquote(written.partition("#")[0])).replace("_", " ").split())
    return title[:1].upper() + title[1:]


def _integers(numbers: array) -> Indices:
    return np.frombuffer(numbers, dtype=np.intc)


class LinkGraph:
    """The links between pages, as they are collected.

    Holds each title once and each link as two integers, so that a whole Wikipedia fits in memory.
    """

    def __init__(self, name: str) -> None:
        self.name = name
        self._titles: dict[str, int] = defaultdict(count().__next__)
        self._words: dict[str, int] = defaultdict(count().__next__)
        self._pages = array("i")
        self._sources, self._targets = array("i"), array("i")
        self._aliases, self._destinations = array("i"), array("i")
        self._anchors, self._anchored = array("i"), array("i")

    @property
    def titles(self) -> int:
        return len(self._titles)

    @property
    def links(self) -> int:
        return len(self._sources)

    def add_page(self, title: str) -> None:
        """Count a page in |W|. A link's source must be one; its target need not be."""
        self._pages.append(self._titles[title])

    def knows(self, title: str) -> bool:
        return title in self._titles

    def add_redirect(self, alias: str, destination: str) -> None:
        self._aliases.append(self._titles[alias])
        self._destinations.append(self._titles[destination])

    def add_link(self, source: str, target: str, anchor: str = "") -> None:
        self._sources.append(self._titles[source])
        self._targets.append(self._titles[target])
        if anchor and " " not in anchor:
            self._anchors.append(self._words[anchor.lower()])
            self._anchored.append(self._titles[target])

    def index(self) -> LinkIndex:
        """The link index of these pages. Each word's set is the pages that link to its article."""
        article_of = self._articles()
        sources, targets = _integers(self._sources), article_of[_integers(self._targets)]
        elsewhere = sources != targets
        in_links = np.bincount(targets[elsewhere], minlength=len(article_of))
        senses = self._senses(article_of, in_links)

        articles, rows = np.unique(np.fromiter(senses.values(), dtype=np.intc), return_inverse=True)
        pages = np.unique(_integers(self._pages))
        row = self._positions(articles)[targets]
        wanted = elsewhere & (row >= 0)
        entries = (row[wanted], self._positions(pages)[sources[wanted]])
        sets = coo_array((wanted[wanted], entries), shape=(len(articles), len(pages))).tocsr()
        row_of = dict(zip(senses, rows.tolist(), strict=True))
        return LinkIndex(self.name, len(pages), row_of, sets.indptr, sets.indices)

    def _positions(self, chosen: Indices) -> Indices:
        """Each title's place among the chosen, or -1."""
        positions = np.full(len(self._titles), -1, dtype=np.intc)
        positions[chosen] = np.arange(len(chosen))
        return positions

    def _articles(self) -> Indices:
        """The title that each title leads to, redirects followed."""
        article_of = np.arange(len(self._titles), dtype=np.intc)
        article_of[_integers(self._aliases)] = _integers(self._destinations)
        for _ in range(_REDIRECT_DOUBLINGS):
            article_of = article_of[article_of]
        return article_of

    def _senses(self, article_of: Indices, in_links: Indices) -> dict[str, int]:
        """The article that each key most often names; failing that, the most linked with it in a title."""
        titles = list(self._titles)
        votes: dict[tuple[str, int], int] = defaultdict(int)
        for word, article, uses in self._names(titles, article_of):
            if in_links[article]:
                votes[stem_key(word), article] += uses
        senses: dict[str, int] = {}
        for key, article in sorted(votes, key=lambda vote: (-votes[vote], titles[vote[1]])):
            senses.setdefault(key, article)
        linked = np.flatnonzero(in_links[article_of])
        for title in linked[np.argsort(-in_links[article_of[linked]], kind="stable")]:
            for key in stem_key(_QUALIFIER.sub("", titles[title])).split():
                senses.setdefault(key, int(article_of[title]))
        return {key: senses[key] for key in sorted(senses) if any(map(str.isalpha, key))}

    def _names(self, titles: list[str], article_of: Indices) -> Iterator[tuple[str, int, int]]:
        """Each one-word title, redirect and anchor text, its article, and how many links use it."""
        uses = np.bincount(_integers(self._targets), minlength=len(titles))
        for number, title in enumerate(titles):
            if " " not in (word := _QUALIFIER.sub("", title)):
                yield word, int(article_of[number]), int(uses[number])
        words = list(self._words)
        pairs = _integers(self._anchors).astype(np.int64) * len(titles) + _integers(self._anchored)
        for pair, times in zip(*np.unique(pairs, return_counts=True), strict=True):
            anchor, target = divmod(int(pair), len(titles))
            yield words[anchor], int(article_of[target]), int(times)

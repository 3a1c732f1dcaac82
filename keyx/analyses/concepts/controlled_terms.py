"""Each document's keyphrases as terms of a controlled vocabulary."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from keyx.analyses.concepts.thesaurus import PreferredLabels
from keyx.engine.pipeline import Corpus, rank
from keyx.engine.settings import Settings

TERMS_HEADER = ("id", "rank", "term", "term id", "as written", "score")


def term_rows(
    corpus: Corpus, settings: Settings, top: int, labels: PreferredLabels
) -> Iterator[tuple[str, int, str, str, str, float]]:
    """Each document's best `top` terms. A term has the score of its best phrase, however low that ranks."""
    term_of, ids = cache(labels.of), labels.thesaurus.terms
    for analysis in corpus.analyses():
        # The vocabulary says which phrases repeat each other, so the method's own sieve is off.
        ranking = replace(rank(analysis, settings), says_once=False)
        for document, keyphrases in zip(analysis.documents, ranking.keyphrases(None), strict=True):
            seen: set[str] = set()
            for each in keyphrases:
                if len(seen) < top and (term := term_of(each.phrase)) and term not in seen:
                    seen.add(term)
                    yield document.id, len(seen), term, ids.get(term, ""), each.phrase, each.score

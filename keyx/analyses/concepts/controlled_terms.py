"""Each document's keyphrases as terms of a controlled vocabulary."""

from collections.abc import Iterator

from keyx.engine.pipeline import Corpus, rank
from keyx.engine.settings import Settings
from keyx.engine.words.thesaurus import PreferredLabels

TERMS_HEADER = ("id", "rank", "term", "term id", "as written", "score")


def term_rows(
    corpus: Corpus, settings: Settings, top: int, labels: PreferredLabels
) -> Iterator[tuple[str, int, str, str, str, float]]:
    """Each document's terms that fit it, up to `top`. A term has the score of its best phrase."""
    for analysis in corpus.analyses():
        ranking = rank(analysis, settings).under(labels)
        for document, best in zip(analysis.documents, ranking.best(top), strict=True):
            written, scores = analysis.written(ranking.phrases, best), ranking.scores[best].tolist()
            for place, term in enumerate(ranking.named(best)):
                yield document.id, place + 1, term, labels.terms[term], written[place], scores[place]

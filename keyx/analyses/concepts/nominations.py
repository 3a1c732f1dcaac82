"""Each document's keyphrases, from which the concepts are chosen."""

from collections.abc import Sequence

from keyx.engine.documents import Document
from keyx.engine.pipeline import Corpus
from keyx.engine.pipeline.streaming import Extraction
from keyx.engine.settings import Settings
from keyx.errors import KeyxError
from keyx.support.progress import Progress, quietly
from keyx.support.workers import BatchMapper

# How many of a document's best phrases count.
NOMINATED = 10

Nominations = list[list[str]]  # by document, the best first


def ranked_nominations(
    corpus: Corpus, settings: Settings, mapper: BatchMapper = map, progress: Progress = quietly
) -> Nominations:
    progress(0, "Ranking phrases")
    extraction, batches = (
        Extraction(corpus.background, settings, NOMINATED),
        map(corpus.batch, corpus.batched()),
    )
    results = extraction.results(batches, len(corpus.documents), mapper, progress)
    return [[each.phrase for each in keyphrases] for _, keyphrases in results]


def gold_nominations(documents: Sequence[Document]) -> Nominations:
    if not any(document.keyphrases for document in documents):
        raise KeyxError(
            "No document has gold keyphrases. Name their column (--gold-column), or use a method."
        )
    return [list(document.keyphrases) for document in documents]

"""Each document's keyphrases, from which the concepts are chosen."""

from collections.abc import Sequence
from functools import partial

from keyx.engine.analysis import Analysis, Background
from keyx.engine.documents import Document
from keyx.engine.pipeline import Corpus, extract
from keyx.engine.pipeline.batches import batched
from keyx.engine.settings import Settings
from keyx.engine.text.tokens import Tokens
from keyx.errors import KeyxError
from keyx.support.progress import Progress, quietly
from keyx.support.workers import BatchMapper

# How many of a document's best phrases count.
NOMINATED = 10

Nominations = list[list[str]]  # by document, the best first


def ranked_nominations(
    corpus: Corpus, settings: Settings, mapper: BatchMapper = map, progress: Progress = quietly
) -> Nominations:
    documents, found = corpus.documents, Nominations()
    batches = (
        ([documents[number] for number in numbers], corpus.tokens.select(numbers))
        for numbers in batched(range(len(documents)), lambda number: len(documents[number].content))
    )
    progress(0, "Ranking phrases")
    for results in mapper(partial(_best, corpus.background, settings), batches):
        found += results
        progress(
            len(found) / len(documents), f"Ranking phrases, {len(found):,} of {len(documents):,} documents"
        )
    return found


def _best(background: Background, settings: Settings, batch: tuple[list[Document], Tokens]) -> Nominations:
    found = extract(Analysis(*batch, background), settings, NOMINATED)
    return [[each.phrase for each in keyphrases] for keyphrases in found]


def gold_nominations(documents: Sequence[Document]) -> Nominations:
    if not any(document.keyphrases for document in documents):
        raise KeyxError(
            "No document has gold keyphrases. Name their column (--gold-column), or use a method."
        )
    return [list(document.keyphrases) for document in documents]

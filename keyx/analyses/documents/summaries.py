"""Each document's topic, keyphrases and similar documents, as `keyx documents` gives them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from keyx.analyses.concepts.nominations import ranked_nominations
from keyx.analyses.concepts.topic_concepts import naming_terms, topic_names
from keyx.analyses.documents.similar import SimilarDocuments
from keyx.engine.documents import Document, DocumentSummary
from keyx.engine.pipeline import Corpus, refit
from keyx.engine.pipeline.fitting import tagged_batches
from keyx.engine.settings import FitSettings, Settings
from keyx.engine.text.tokens import Tokens
from keyx.engine.words.thesaurus import Thesaurus
from keyx.errors import warn
from keyx.support.arrays import Indices, Matrix
from keyx.support.progress import Progress, part, quietly
from keyx.support.workers import BatchMapper


@dataclass(frozen=True, eq=False)
class TopicShares:
    shares: Matrix  # (documents, topics) p(t | d)
    main: Indices  # (documents,) -1 for one without a topic


def topic_shares(corpus: Corpus) -> TopicShares:
    parts = [
        (each.topic_given_document, np.isin(np.arange(len(each.documents)), each.words.document[each.known]))
        for each in corpus.analyses()
    ]
    shares, known = (np.concatenate(column) for column in zip(*parts, strict=True))
    return TopicShares(shares, np.where(known & (not corpus.background.borrowed), shares.argmax(axis=1), -1))


def summaries_of(
    documents: Sequence[Document],
    fitting: FitSettings,
    mapper: BatchMapper = map,
    progress: Progress = quietly,
) -> list[DocumentSummary]:
    tokens = Tokens.joined(tagged_batches(documents, fitting, mapper, part(progress, 0, 0.2)))
    corpus = refit(documents, tokens, fitting, part(progress, 0.2, 0.4))
    warn(*corpus.background.notes)
    keyphrases = ranked_nominations(corpus, Settings("learned"), mapper, part(progress, 0.4, 0.9))
    progress(0.9, "Finding similar documents")
    similar = SimilarDocuments(corpus, keyphrases).to(range(len(documents)))
    names = topic_names(naming_terms(corpus), Thesaurus(), corpus.background)
    main = topic_shares(corpus).main.tolist()
    return [
        DocumentSummary(
            document.id,
            document.title,
            topic + 1 if topic >= 0 else None,
            names[topic] if topic >= 0 else None,
            tuple(phrases),
            tuple(documents[number].id for number in numbers),
        )
        for document, topic, phrases, numbers in zip(documents, main, keyphrases, similar, strict=True)
    ]

"""Each document's topic, keyphrases and similar documents, as `keyx documents` gives them."""

from collections.abc import Sequence
from dataclasses import replace

from keyx.analyses.concepts.term_index import ranked_nominations
from keyx.analyses.documents.similar import SimilarDocuments
from keyx.analyses.themes.topics import corpus_topics, document_topics
from keyx.engine.documents import Document, DocumentSummary
from keyx.engine.pipeline import fit
from keyx.engine.settings import FitSettings, Settings
from keyx.errors import warn
from keyx.readers import find_copies
from keyx.support.progress import Progress, part, quietly
from keyx.support.workers import BatchMapper


def summaries_of(
    documents: Sequence[Document],
    fitting: FitSettings,
    mapper: BatchMapper = map,
    progress: Progress = quietly,
) -> list[DocumentSummary]:
    """One summary a document. Copies count once, as in the app, and get the summary of the fullest."""
    copies = find_copies(documents)
    kept = [position for position in range(len(documents)) if position not in copies]
    summaries = _summaries([documents[position] for position in kept], fitting, mapper, progress)
    by_position = dict(zip(kept, summaries, strict=True))
    return [
        replace(by_position[copies.get(position, position)], id=document.id, title=document.title)
        for position, document in enumerate(documents)
    ]


def _summaries(
    documents: Sequence[Document], fitting: FitSettings, mapper: BatchMapper, progress: Progress
) -> list[DocumentSummary]:
    corpus = fit(documents, fitting, part(progress, 0, 0.7), mapper=mapper)
    warn(*corpus.background.notes)
    keyphrases = ranked_nominations(corpus, Settings("learned"), mapper, part(progress, 0.7, 0.9))
    progress(0.9, "Finding similar documents")
    similar = SimilarDocuments(corpus, keyphrases).to(range(len(documents)))
    topics = corpus_topics(corpus)
    main = document_topics(corpus).main.tolist()
    return [
        DocumentSummary(
            document.id,
            document.title,
            topics[topic].number if topic >= 0 else None,
            topics[topic].name if topic >= 0 else None,
            tuple(phrases),
            tuple(documents[number].id for number in numbers),
        )
        for document, topic, phrases, numbers in zip(documents, main, keyphrases, similar, strict=True)
    ]

"""Keywords for the records that came without any, by those of the other records."""

from collections.abc import Container, Sequence

from keyx.engine.documents import Document, Keyphrase
from keyx.engine.pipeline import Corpus, with_peers
from keyx.engine.pipeline.streaming import Extraction
from keyx.engine.settings import Settings
from keyx.engine.words.thesaurus import PreferredLabels
from keyx.readers import find_copies
from keyx.support.progress import Progress, part, quietly

# As many as authors usually give.
SUGGESTED = 5

Suggestions = list[tuple[int, list[Keyphrase]]]  # a record's position, and its keywords


def lacking_keywords(documents: Sequence[Document], copies: Container[int]) -> list[int]:
    """The positions of the records without keywords, but for spare copies. None if no record has any."""
    if not any(document.keyphrases for document in documents):
        return []
    return [number for number, each in enumerate(documents) if not each.keyphrases and number not in copies]


def suggestions_for(
    corpus: Corpus, settings: Settings, labels: PreferredLabels | None = None, progress: Progress = quietly
) -> Suggestions:
    """What `keyx extract --from-gold` gives the records that lack keywords."""
    copies = find_copies(corpus.documents)
    if not (numbers := lacking_keywords(corpus.documents, copies)):
        return []
    if corpus.background.peers is None or corpus.background.borrowed:  # Those may be another corpus's.
        corpus, progress = with_peers(corpus, map, part(progress, 0, 0.7)), part(progress, 0.7, 1)
    extraction = Extraction(corpus.background, settings, SUGGESTED, labels=labels)
    batches = map(corpus.batch, corpus.batched(numbers))
    results = extraction.from_gold(corpus.documents, copies).results(batches, len(numbers), map, progress)
    return [(number, found) for number, (_, found) in zip(numbers, results, strict=True)]

"""Documents to a fitted corpus."""

import heapq
import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from keyx.engine.analysis import Background
from keyx.engine.documents import Document
from keyx.engine.languages import LANGUAGES
from keyx.engine.peers import FirstPass, Peers
from keyx.engine.pipeline.batches import in_batches
from keyx.engine.pipeline.corpus import Batch, Corpus
from keyx.engine.pipeline.samples import sample_corpus
from keyx.engine.rankers import METHODS
from keyx.engine.settings import FitSettings, Settings, require
from keyx.engine.text.language_choice import require_readable
from keyx.engine.text.tagging import tag
from keyx.engine.text.tokens import Tokens
from keyx.engine.topics.lda import fit_lda, passages_of, title_weights
from keyx.engine.words.candidate_words import candidate_words, vocabulary_of
from keyx.support.progress import Progress, part, quietly
from keyx.support.workers import BatchMapper

T = TypeVar("T")

# A larger corpus has its topics and word counts from a seeded sample of this many documents.
MOST_FITTED = 20_000
# It has its peers from a seeded sample of this many batches, which hold 20 million characters.
MOST_BATCHES = 100
# Fewer passages than this show LDA nothing; asking for a number of topics lowers it to 2.
FEWEST_PASSAGES = 10


def fit(
    documents: Sequence[Document],
    settings: FitSettings,
    progress: Progress = quietly,
    *,
    peers: bool = True,
    mapper: BatchMapper = map,
) -> Corpus:
    """Tag and fit the documents. Only Learned needs their `peers`, which take longer than the tagging."""
    require(len(documents) > 0, "There are no documents to fit. Give at least one text.")
    require_readable(documents, settings)
    tagged = tagged_batches(documents, settings, mapper, part(progress, 0, 0.3))
    corpus = refit(documents, Tokens.joined(tagged), settings, part(progress, 0.3, 0.55))
    return with_peers(corpus, mapper, part(progress, 0.55, 1)) if peers else corpus


def fit_for(
    ranked_by: Settings,
    documents: Sequence[Document],
    tokens: Tokens,
    settings: FitSettings,
    mapper: BatchMapper,
    progress: Progress,
) -> Corpus:
    """As much of a fit as one method needs."""
    method = METHODS[ranked_by.method]
    if method.uses_counts:
        return refit(documents, tokens, settings, progress)
    corpus = Corpus(documents, tokens, borrowed_background(settings))
    return with_peers(corpus, mapper, progress) if method.uses_corpus else corpus


def tagged_batches(
    documents: Sequence[Document], settings: FitSettings, mapper: BatchMapper, progress: Progress
) -> list[Tokens]:
    texts = ([document.content for document in batch] for batch in in_batches(documents))
    progress(0, "Tagging words")
    tagged, done = [], 0
    work = partial(tag, spacy_model=settings.spacy_model, language=LANGUAGES[settings.language])
    for tokens in mapper(work, texts):
        tagged.append(tokens)
        done += tokens.documents
        progress(done / len(documents), f"Tagging words, {done:,} of {len(documents):,} documents")
    return tagged


def refit(
    documents: Sequence[Document], tokens: Tokens, settings: FitSettings, progress: Progress = quietly
) -> Corpus:
    """Fit the topics and word counts of documents that are tagged already."""
    chosen, total = fitted_sample(range(len(documents)), settings.seed)
    sample = tokens if len(chosen) == total else tokens.select(chosen)
    return Corpus(documents, tokens, fit_background(sample, total, settings, progress))


def with_peers(corpus: Corpus, mapper: BatchMapper = map, progress: Progress = quietly) -> Corpus:
    """The corpus with what its own documents take for keyphrases."""
    chosen, _ = fitted_sample(corpus.batched(), corpus.background.settings.seed, MOST_BATCHES)
    batches, total = map(corpus.batch, chosen), sum(map(len, chosen))
    passed = [done for _, done in first_passes(batches, total, corpus.background, mapper, progress)]
    peers = Peers.of([done.profiles for done in passed]) if passed else None
    by_documents = dict(zip(map(tuple, chosen), passed, strict=True))
    return replace(corpus, background=replace(corpus.background, peers=peers), first_passes=by_documents)


def first_passes(
    batches: Iterable[Batch], total: int, background: Background, mapper: BatchMapper, progress: Progress
) -> Iterator[tuple[Tokens, FirstPass]]:
    """Each batch's tokens, and what Learned makes of its texts alone. They are `total` documents."""
    progress(0, "Finding the likely keyphrases")
    done = 0
    for tokens, passed in mapper(partial(_first_pass, replace(background, peers=None)), batches):
        done += tokens.documents
        progress(done / total, f"Finding the likely keyphrases, {done:,} of {total:,} documents")
        yield tokens, passed


def _first_pass(background: Background, batch: Batch) -> tuple[Tokens, FirstPass]:
    """The tokens come without the tables that they have cached."""
    from keyx.engine.rankers.learned import first_pass

    preset, analysis = METHODS["learned"].model_in(Settings(), background.language), batch.against(background)
    assert preset is not None
    return replace(analysis.tokens), first_pass(analysis, preset)


def fitted_sample(items: Iterable[T], seed: int, most: int | None = None) -> tuple[list[T], int]:
    """`most` of the items, or MOST_FITTED, in their order, and how many there were. Reads them once."""
    draw, kept = random.Random(seed).random, list[tuple[float, int, T]]()
    total = 0
    for total, item in enumerate(items, 1):
        (heapq.heappush if total <= (most or MOST_FITTED) else heapq.heappushpop)(kept, (draw(), total, item))
    return [item for _, _, item in sorted(kept, key=lambda entry: entry[1])], total


def fit_background(
    tokens: Tokens, total: int, settings: FitSettings, progress: Progress = quietly
) -> Background:
    """Word counts and topics from `tokens`, which are all or a sample of `total` documents."""
    words = candidate_words(tokens, settings.stop_list.words)
    passages = passages_of(words)
    if len(passages) < (FEWEST_PASSAGES if settings.topics is None else 2):
        note = (
            "This is too little text to find topics in, so it is ranked against the topics and word counts "
            f"of keyx's sample abstracts. With {FEWEST_PASSAGES} or more texts, it gets its own."
        )
        if not tokens.language.has_own_models:
            note = (
                "This is too little text to find topics in, so each text is ranked by its own word counts. "
                f"With {FEWEST_PASSAGES} or more texts, it gets topics."
            )
        return borrowed_background(settings, note)

    notes = []
    if (topics := settings.topics or 0) > len(passages):
        notes.append(f"{topics} topics are more than there are texts, so keyx fitted {len(passages)}.")
    if tokens.documents < total:
        notes.append(f"Topics and word counts come from {tokens.documents:,} of the {total:,} documents.")
    model = fit_lda(passages, len(words.stems), settings, title_weights(words), progress)
    return Background(settings, vocabulary_of(words), model, tuple(notes))


def borrowed_background(settings: FitSettings, *notes: str) -> Background:
    """The sample's topics and word counts, with the tagger and the stop list of `settings`."""
    background = replace(
        sample_corpus().background, settings=settings, notes=notes, borrowed=True, peers=None
    )
    if background.language.has_own_models:
        return background
    return replace(background, vocabulary=background.vocabulary.as_foreign())

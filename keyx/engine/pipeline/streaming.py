"""Keyphrases for any number of documents, in bounded memory."""

import pickle
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain
from tempfile import SpooledTemporaryFile
from typing import IO, TYPE_CHECKING

from keyx.engine.analysis import Background
from keyx.engine.documents import Document, Keyphrase
from keyx.engine.peers import Peers
from keyx.engine.pipeline.batches import in_batches
from keyx.engine.pipeline.corpus import Batch, Corpus, extract
from keyx.engine.pipeline.fitting import (
    MOST_BATCHES,
    borrowed_background,
    first_passes,
    fit_background,
    fit_for,
    fitted_sample,
    tagged_batches,
)
from keyx.engine.rankers import method_named
from keyx.engine.rankers.knowledge_reach import knowledge_notice
from keyx.engine.settings import DEFAULT_ALPHA, FitSettings, Settings, require
from keyx.engine.text.tokens import Tokens
from keyx.engine.words.term_keys import TermKeys
from keyx.engine.words.thesaurus import PreferredLabels, Thesaurus
from keyx.errors import KeyxError, warn
from keyx.support.progress import Progress, part, quietly
from keyx.support.workers import BatchMapper

if TYPE_CHECKING:
    from keyx.engine.rankers.learned.given_keywords import GivenKeywords

Result = tuple[str, list[Keyphrase]]  # a document's id, and its keyphrases
Copies = Mapping[int, int]  # as `readers.find_copies` gives them
Sample = dict[int, list[Document]]  # some batches, by their numbers
# Of first passes that wait to be ranked. More go to a temporary file.
_MOST_BYTES_HELD = 20_000_000


@dataclass(frozen=True)
class Extraction:
    """All that a worker needs to turn a batch into results."""

    background: Background
    settings: Settings
    top: int | None
    terms: bool = False
    labels: PreferredLabels | None = None
    given: "GivenKeywords | None" = None

    def __call__(self, batch: Batch) -> list[Result]:
        analysis = batch.against(self.background)
        if self.given:
            from keyx.engine.rankers.learned.suggestions import suggested_keywords

            found = suggested_keywords(analysis, self.settings, self.given, self.top, self.labels)
        else:
            found = extract(analysis, self.settings, self.top, self.terms, self.labels)
        return [(document.id, phrases) for document, phrases in zip(batch.documents, found, strict=True)]

    def from_gold(self, documents: Iterable[Document], copies: Copies) -> "Extraction":
        """The extraction that also learns from the keywords of each document's peers."""
        from keyx.engine.rankers.learned.given_keywords import GivenKeywords

        peers, language = self.background.peers, self.background.language
        given = None if peers is None else GivenKeywords.of(peers, documents, copies, language)
        require(
            given is not None and bool(given.has_keywords.any()),
            "No document has keywords to learn from. Name their column (--gold-column).",
        )
        return replace(self, given=given)

    def results(
        self, batches: Iterable[Batch], total: int, mapper: BatchMapper, progress: Progress
    ) -> Iterator[Result]:
        """Each document's results, with a report of how many of `total` are ranked."""
        done = 0
        for results in mapper(self, batches):
            yield from results
            done += len(results)
            progress(done / total, f"Ranking phrases, {done:,} of {total:,} documents")


def extract_against(
    documents: Iterable[Document],
    background: Background,
    settings: Settings,
    top: int | None,
    terms: bool = False,
    mapper: BatchMapper = map,
) -> Iterator[Result]:
    """Each document's keyphrases against a background that was fitted before, in the documents' order."""
    warn(knowledge_notice(background, settings))
    if (
        method_named(settings.method).uses == "peers"
        and not background.peers
        and settings.alpha != DEFAULT_ALPHA
    ):
        warn("This fit lacks what α needs to move Learned's phrases. Fit again, or use the method sr.")
    extraction = Extraction(background, settings, top, terms)
    return chain.from_iterable(mapper(extraction, map(Batch, in_batches(documents))))


def extract_all(
    documents: Iterable[Document],
    fitting: FitSettings,
    settings: Settings,
    top: int | None,
    terms: bool = False,
    spread: BatchMapper = map,
    progress: Progress = quietly,
    *,
    from_gold: Copies | None = None,
) -> Iterator[Result]:
    """Each document's keyphrases, in the documents' order.

    More of them than are fitted are gone through twice. To learn `from_gold`, give the documents' copies.
    """
    method = method_named(settings.method)
    with SpooledTemporaryFile(_MOST_BYTES_HELD) as shelf:
        if method.uses_counts:
            background, batches, total = _with_counts(documents, fitting, spread, part(progress, 0, 0.4))
            share = 0.4
        else:
            background, share = borrowed_background(fitting), 0.0
            sample, total = _sampled_batches(documents, fitting.seed)
            if method.uses_corpus and total:
                share = 0.8 * sum(map(len, sample.values())) / total
                background = _with_peers(sample, background, shelf, spread, part(progress, 0, share))
            batches = _all_batches(documents, sample, total, shelf if background.peers else None)
        warn(*background.notes, knowledge_notice(background, settings))
        extraction = Extraction(background, settings, top, terms)
        if from_gold is not None and total:
            extraction = extraction.from_gold(documents, from_gold)
        yield from extraction.results(batches, total, spread, part(progress, share, 1))


def _with_counts(
    documents: Iterable[Document], fitting: FitSettings, mapper: BatchMapper, progress: Progress
) -> tuple[Background, Iterator[Batch], int]:
    """The documents' topics and word counts, their batches, and their number."""
    sample, total = fitted_sample(documents, fitting.seed)
    tagged = tagged_batches(sample, fitting, mapper, part(progress, 0, 0.5))
    background = fit_background(Tokens.joined(tagged), total, fitting, part(progress, 0.5, 1))
    if len(sample) == total:  # Copies of the tokens, so that the tables which ranking caches are freed.
        return background, map(Batch, in_batches(sample), map(replace, tagged)), total
    return background, map(Batch, in_batches(documents)), total


def _sampled_batches(documents: Iterable[Document], seed: int) -> tuple[Sample, int]:
    """The batches that `with_peers` would take, and the number of all documents."""
    sizes = []

    def counted() -> Iterator[list[Document]]:
        for batch in in_batches(documents):
            sizes.append(len(batch))
            yield batch

    return dict(fitted_sample(enumerate(counted()), seed, MOST_BATCHES)[0]), sum(sizes)


def _with_peers(
    sample: Sample, background: Background, shelf: IO[bytes], mapper: BatchMapper, progress: Progress
) -> Background:
    """The background with the sample as its peers. Each batch's tokens and first pass go on the shelf."""
    batches, total, profiles = map(Batch, sample.values()), sum(map(len, sample.values())), []
    for tokens, passed in first_passes(batches, total, background, mapper, progress):
        _put_on(shelf, tokens, passed)
        profiles.append(passed.profiles)
    shelf.seek(0)
    return replace(background, peers=Peers.of(profiles))


def _put_on(shelf: IO[bytes], *made: object) -> None:
    try:
        pickle.dump(made, shelf)
        shelf.flush()
    except OSError as error:
        with suppress(OSError):  # Closing writes what is left, and fails again.
            shelf.close()
        raise KeyxError(
            f"Could not write to the temporary folder: {error.strerror}. "
            "Make room there, or name another in TMPDIR."
        ) from error


def _all_batches(
    documents: Iterable[Document], sample: Sample, total: int, shelf: IO[bytes] | None
) -> Iterator[Batch]:
    """The sampled batches with what the shelf has of them, and the others read again."""
    is_whole = sum(map(len, sample.values())) == total
    for number, batch in enumerate(sample.values() if is_whole else in_batches(documents)):
        yield Batch(batch, *pickle.load(shelf)) if shelf and number in sample else Batch(batch)


def extract_under(
    thesaurus: Thesaurus,
    documents: Sequence[Document],
    fit: Background | FitSettings,
    settings: Settings,
    top: int | None,
    mapper: BatchMapper = map,
    progress: Progress = quietly,
    *,
    from_gold: Copies | None = None,
) -> Iterator[Result]:
    """Each document's keyphrases under a vocabulary, against a background or a new fit.

    It holds all documents in memory, since a label covers the acronyms that any of them defines.
    """
    if not documents:
        return
    fitting = fit.settings if isinstance(fit, Background) else fit
    tokens = Tokens.joined(tagged_batches(documents, fitting, mapper, part(progress, 0, 0.2)))
    if isinstance(fit, Background):
        corpus = Corpus(documents, tokens, fit)
    else:
        corpus = fit_for(settings, documents, tokens, fitting, mapper, part(progress, 0.2, 0.6))
    warn(*corpus.background.notes, knowledge_notice(corpus.background, settings))
    labels = PreferredLabels(thesaurus, TermKeys(tokens))
    extraction = Extraction(corpus.background, settings, top, labels=labels)
    if from_gold is not None:
        extraction = extraction.from_gold(documents, from_gold)
    batches = map(corpus.batch, corpus.batched())
    yield from extraction.results(batches, len(documents), map, part(progress, 0.6, 1))

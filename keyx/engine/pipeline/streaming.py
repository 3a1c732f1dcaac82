"""Keyphrases for any number of documents, in bounded memory."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from keyx.engine.analysis import Analysis, Background
from keyx.engine.documents import Document, Keyphrase
from keyx.engine.pipeline.batches import in_batches
from keyx.engine.pipeline.corpus import Corpus, analyse, extract
from keyx.engine.pipeline.fitting import (
    borrowed_background,
    fit_background,
    fitted_sample,
    refit,
    tagged_batches,
)
from keyx.engine.rankers import method_named
from keyx.engine.rankers.knowledge_reach import knowledge_notice
from keyx.engine.settings import FitSettings, Settings
from keyx.engine.text.tokens import Tokens
from keyx.engine.words.term_keys import TermKeys
from keyx.engine.words.thesaurus import PreferredLabels, Thesaurus
from keyx.errors import warn
from keyx.support.progress import Progress, part, quietly
from keyx.support.workers import BatchMapper

Result = tuple[str, list[Keyphrase]]  # a document's id, and its keyphrases
Batch = tuple[list[Document], Tokens | None]  # None if it is not tagged yet


@dataclass(frozen=True)
class _Extraction:
    """All that a worker needs to turn a batch into results."""

    background: Background
    settings: Settings
    top: int | None
    terms: bool

    def __call__(self, batch: Batch) -> list[Result]:
        documents, tokens = batch
        if tokens is None:
            analysis = analyse(documents, self.background)
        else:
            analysis = Analysis(documents, tokens, self.background)
        found = extract(analysis, self.settings, self.top, self.terms)
        return [(document.id, phrases) for document, phrases in zip(documents, found, strict=True)]

    def over(self, batches: Iterable[Batch], mapper: BatchMapper) -> Iterator[list[Result]]:
        """Each batch's results, after a warning if the method's knowledge base does not suit the texts."""
        warn(knowledge_notice(self.background, self.settings))
        return mapper(self, batches)


def extract_against(
    documents: Iterable[Document],
    background: Background,
    settings: Settings,
    top: int | None,
    terms: bool = False,
    mapper: BatchMapper = map,
) -> Iterator[Result]:
    """Each document's keyphrases against a background that was fitted before, in the documents' order."""
    batches = ((batch, None) for batch in in_batches(documents))
    return chain.from_iterable(_Extraction(background, settings, top, terms).over(batches, mapper))


def extract_all(
    documents: Iterable[Document],
    fitting: FitSettings,
    settings: Settings,
    top: int | None,
    terms: bool = False,
    spread: BatchMapper = map,
    progress: Progress = quietly,
) -> Iterator[Result]:
    """Each document's keyphrases, in the documents' order.

    More of them than are fitted are gone through twice.
    """
    sample, total = fitted_sample(documents, fitting.seed)
    whole = len(sample) == total
    batches: Iterable[Batch] = ((batch, None) for batch in in_batches(sample if whole else documents))
    if method_named(settings.method).uses_corpus:
        tagged = tagged_batches(sample, fitting, spread, part(progress, 0, 0.2))
        background = fit_background(Tokens.joined(tagged), total, fitting, part(progress, 0.2, 0.4))
        progress = part(progress, 0.4, 1)
        if whole:
            batches = zip(in_batches(sample), tagged, strict=True)
    else:
        background = borrowed_background(fitting)
    warn(*background.notes)

    done = 0
    for results in _Extraction(background, settings, top, terms).over(batches, spread):
        yield from results
        done += len(results)
        progress(done / total, f"Ranking phrases, {done:,} of {total:,} documents")


def extract_under(
    thesaurus: Thesaurus,
    documents: Sequence[Document],
    fit: Background | FitSettings,
    settings: Settings,
    top: int | None,
    mapper: BatchMapper = map,
    progress: Progress = quietly,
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
    elif method_named(settings.method).uses_corpus:
        corpus = refit(documents, tokens, fitting, part(progress, 0.2, 0.4))
    else:
        corpus = Corpus(documents, tokens, borrowed_background(fitting))
    warn(*corpus.background.notes, knowledge_notice(corpus.background, settings))
    labels = PreferredLabels(thesaurus, TermKeys(tokens))
    for _, analysis in corpus.batches(range(len(documents)), part(progress, 0.4, 1)):
        found = extract(analysis, settings, top, labels=labels)
        yield from zip((document.id for document in analysis.documents), found, strict=True)

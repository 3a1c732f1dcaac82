"""A fitted corpus, and ranking against it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from keyx.engine.analysis import Analysis, Background
from keyx.engine.documents import Document, Keyphrase
from keyx.engine.languages import Language
from keyx.engine.peers import FirstPass
from keyx.engine.pipeline.batches import batched
from keyx.engine.rankers import method_named
from keyx.engine.rankers.ranking import Ranking
from keyx.engine.settings import FitSettings, Settings, StopList, require
from keyx.engine.text.tagging import is_current, tag
from keyx.engine.text.tokens import Tokens
from keyx.engine.words.thesaurus import PreferredLabels
from keyx.errors import KeyxError
from keyx.support.progress import Progress


@dataclass(frozen=True, eq=False)
class Batch:
    """Documents on their way to a worker, with what has been made of them so far."""

    documents: Sequence[Document]
    tokens: Tokens | None = None
    first_pass: FirstPass | None = None

    def against(self, background: Background) -> Analysis:
        if self.tokens is None:
            return analyse(self.documents, background)
        return Analysis(self.documents, self.tokens, background, self.first_pass)


@dataclass(frozen=True, eq=False)
class Corpus:
    documents: Sequence[Document]
    tokens: Tokens
    background: Background
    first_passes: Mapping[tuple[int, ...], FirstPass] = field(default_factory=dict)  # by their documents

    @property
    def language(self) -> Language:
        return self.background.language

    def analysis(self, numbers: Sequence[int]) -> Analysis:
        """The analysis of these documents, by their positions in the corpus."""
        return self.batch(numbers).against(self.background)

    def batch(self, numbers: Sequence[int]) -> Batch:
        documents = [self.documents[number] for number in numbers]
        return Batch(documents, self.tokens.select(numbers), self.first_passes.get(tuple(numbers)))

    def batched(self, numbers: Iterable[int] | None = None) -> Iterator[list[int]]:
        """These positions, or all, in batches that keep memory small."""
        chosen = range(len(self.documents)) if numbers is None else numbers
        return batched(chosen, lambda number: len(self.documents[number].content))

    def analyses(self, numbers: Iterable[int] | None = None) -> Iterator[Analysis]:
        """The analyses of these documents, or all, a batch at a time."""
        return map(self.analysis, self.batched(numbers))

    def batches(self, numbers: Sequence[int], progress: Progress) -> Iterator[tuple[list[int], Analysis]]:
        """As `analyses`, each with its documents' positions, and with a report of how many are ranked."""
        done = 0
        for analysis in self.analyses(numbers):
            progress(done / len(numbers), f"Ranking, {done:,} of {len(numbers):,} documents")
            yield list(numbers[done : done + len(analysis.documents)]), analysis
            done += len(analysis.documents)

    def keyphrases(
        self,
        settings: Settings,
        top: int | None,
        terms: bool = False,
        numbers: Iterable[int] | None = None,
        labels: PreferredLabels | None = None,
    ) -> Iterator[list[Keyphrase]]:
        """Each document's keyphrases, one list a document."""
        for analysis in self.analyses(numbers):
            yield from extract(analysis, settings, top, terms, labels)

    def is_tagged_as(self, settings: FitSettings) -> bool:
        """Whether a fit with these settings would give it the tokens that it has."""
        own, edition = self.background.settings, self.background.tagger_edition
        is_same_tagger = (own.spacy_model, own.language) == (settings.spacy_model, settings.language)
        return is_same_tagger and is_current(edition, self.language)

    def with_stop_list(self, stop_list: StopList) -> "Corpus":
        """The corpus under another stop list.

        Candidates follow at once; the topics follow at the next fit.
        """
        settings = replace(self.background.settings, stop_list=stop_list)
        background = replace(
            self.background, settings=settings, stopped_at_fit=self.background.fitted_stop_words
        )
        return replace(self, background=background)


def analyse(documents: Sequence[Document], background: Background) -> Analysis:
    """Tag any documents, inside the corpus or not, and set them against its background."""
    tokens = tag(
        [document.content for document in documents], background.settings.spacy_model, background.language
    )
    return Analysis(documents, tokens, background)


def rank(analysis: Analysis, settings: Settings) -> Ranking:
    return method_named(settings.method).rank(analysis, settings)


def extract(
    analysis: Analysis,
    settings: Settings,
    top: int | None,
    terms: bool = False,
    labels: PreferredLabels | None = None,
) -> list[list[Keyphrase]]:
    """Each document's best phrases or words. With `top` None, the method says how many."""
    require(top is None or top >= 1, f"The number of phrases must be at least 1, not {top}.")
    ranking = rank(analysis, settings).under(labels)
    if top is not None:
        return ranking.terms(top) if terms else ranking.keyphrases(top)
    if terms or ranking.suggested is None:
        raise KeyxError("Only the method `learned` can choose how many phrases a text gets. Give a number.")
    counts = ranking.suggested.tolist()
    return [found[:n] for found, n in zip(ranking.keyphrases(max(counts, default=0)), counts, strict=True)]
